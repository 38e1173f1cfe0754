#include "core/experiment/slips/slips.h"
#include "tests/unit/experiment/workbench.h"

#include <fmt/format.h>

namespace lanescope {
namespace {

using SlipCases = std::vector<std::pair<std::string, std::string>>;

class Slips : public Workbench {
protected:
    Slips() {
        std::ignore =
            m_folder.write("k.cl", "#ifdef PADDED\n#endif\nkernel void k() { scratch[lid] += TILE * stride; }");
        std::ignore = m_folder.write("base.toml", "format = 1\nparameters = { tile = 2, spare = 1 }\n"
                                                  "options = '-DTILE={tile}'\n[[caption]]\nstatement = 'elsewhere'");
    }

    [[nodiscard]] std::string notesOn(const std::string& text) const {
        const Experiment experiment = open(text);
        ProgramMap program{.kernels = m_kernels};
        program.statements.add({.text = "scratch[lid] += TILE * stride", .function = "k"});
        const auto notes = spec::notesOnSlips(experiment, program, planOf(experiment));
        return fmt::format("{}", fmt::join(notes, "\n"));
    }

    const std::string m_data = "input.size = 8\nbuffers.output = 8\n";
    const std::string m_pass = "[[pass]]\nkernel = 'k'\ngroup_size = 4\n";
    /// What follows it starts on line 8.
    const std::string m_whole = m_data + m_pass;
};

TEST_F(Slips, OneThatChangesTheRunIsRefusedWithItsLineAndTheFileStillOpens) {
    const std::string routine = "[[routine.again]]\nkernel = 'k'\ngroup_size = 4\n";
    const SlipCases slips{
        {m_whole + "next = { inptu = 'output' }",
         "e.toml:8: `next` sets inptu, which nothing uses. Should it be input?"},
        {m_whole + "next.length = 'groups'\nuntil = 'n == 1'", "e.toml:8: `next` sets length"},
        {m_whole + "next.input = 'groups'", "e.toml:8: input is a buffer, and \"groups\" is not."},
        {m_whole + "next.n = 'output'", "e.toml:8: n is a number, and \"output\" is not."},
        {m_whole + "let.Input = 'output'", "e.toml:8: Nothing uses the name Input. Should it be input?"},
        {m_whole + "buffers.ouput = 2", "e.toml:8: Nothing uses the buffer ouput. Should it be output?"},
        {m_whole + "[[pass]]\ncall = 'again'\nargs.from = 'output'\n" + routine, "e.toml:10: `args` sets from"},
        {"include = 'base.toml'\nparameters.tiel = 4\n" + m_whole, "e.toml:4: Nothing uses the parameter tiel. Should"},
        {"parameters.mod = 'inclusive'\nreference = 'scan'\n" + m_whole, "e.toml:3: Nothing uses the parameter mod."},
        {m_whole + "[parameters]\nreference = 'reduce'", "e.toml:9: Nothing uses the parameter reference. As a key"},
        {m_whole + "[pass.let]\nuntil = 'n < 2'", "e.toml:9: Nothing uses the name until. As a key"},
        {"options = '-DPADED=1'\n" + m_whole,
         "e.toml:3: The options define \"PADED\", which no source mentions. Should"},
        {"input.range = [9, 0]\n" + m_whole, "e.toml:3: `range` takes its low end first."},
        {"buffers.input = [1, 2]\n" + m_whole, "e.toml:3: The buffer input hides the input"},
        {m_whole + "buffers.output = { size = 8, seed = 3 }", "e.toml:8: `seed` does nothing without `pattern`."},
        {m_whole + "buffers.output = { size = 8, range = [1, 5] }", "e.toml:8: `range` does nothing"},
        {"input.column = 'x'\n" + m_whole, "e.toml:3: `column` does nothing without `file`."}};
    for (const auto& [text, message] : slips) {
        const Experiment experiment = open(text);
        EXPECT_TRUE(mentions(refusal([&] { std::ignore = planOf(experiment); }), message));
    }
}

TEST_F(Slips, AHarmlessOneGetsANoteWithItsLine) {
    const std::string caption = m_whole + "[[caption]]\n";
    const SlipCases slips{
        {"parameters.gain = 2\n" + m_whole, "e.toml:3: Nothing uses the parameter gain."},
        {"parameters.group_size = 2\n" + m_whole, "e.toml:3: Nothing uses the parameter group_size."},
        {"buffers.outputs = 2\n" + m_whole, "e.toml:3: Nothing uses the buffer outputs."},
        {m_whole + "let.half = 'n / 2'", "e.toml:8: Nothing uses the name half."},
        {m_whole + "let.output2 = 1", "e.toml:8: Nothing uses the name output2."},
        {m_whole + "[[routine.spare]]\nkernel = 'k'", "e.toml:8: Nothing uses the routine spare."},
        {"input.pattern = 'ramp'\ninput.column = 'x'\n" + m_whole, "e.toml:4: `column` does nothing without `file`."},
        {"input.why = 'So.'\n" + m_whole, "e.toml:3: `why` does nothing without `allowed`."},
        {m_whole + "buffers.output = { values = 1, repeat = true }", "e.toml:8: `repeat` does nothing without `size`."},
        {m_whole + "buffers.output = { values = 1, fill = 0 }",
         "e.toml:8: `fill` does nothing without cells after the contents."},
        {m_whole + "[[pass]]\nwrite = 'output'\nfill = 0\ntype = 'float'",
         "e.toml:11: `type` does nothing in a write, which has its buffer's type."},
        {"twin = 'reduce/sequental'\n" + m_whole, "e.toml:3: There is no lesson \"reduce/sequental\"."},
        {"options = '-D TILE=WIDE -DWIDE=2 -DTIEL=4'\n" + m_whole,
         "e.toml:3: The options define \"TIEL\", which no source mentions."},
        {"options = '-DPADDED -DPADED'\n" + m_whole,
         "e.toml:3: The options define \"PADED\", which no source mentions."},
        {caption + "statement = 'scrach'", "e.toml:8: This caption is never shown: no statement contains \"scrach\"."},
        {caption + "statement = 'TILE*stride'",
         "e.toml:8: This caption is not shown: the statement is \"scratch[lid] += TILE * stride\", in k."},
        {caption + "statement = '+='\nfunction = 'j'",
         "e.toml:8: This caption is never shown: there is no function \"j\"."},
        {caption + "statement = '+='\n[[caption]]\nstatement = '+='",
         "e.toml:10: This caption is never shown: an earlier one is for \"+=\" too."},
        {caption + "statement = '+='\ntext = '{items} {adds|add {strid}}'",
         "e.toml:8: This caption quotes \"strid\", which is no variable and no parameter."}};
    for (const auto& [text, note] : slips) {
        EXPECT_EQ(notesOn(text), note);
    }
}

TEST_F(Slips, AnIncludedFileOfTheSameNameIsNotTheUsersOwn) {
    std::filesystem::create_directory(m_folder.path() / "common");
    std::ignore = m_folder.write("common/e.toml", "format = 1\nparameters.spare = 1");
    EXPECT_EQ(notesOn("include = 'common/e.toml'\n" + m_whole), "");
}

TEST_F(Slips, WhatIsUsedSomewhereOrOnlyIncludedIsNone) {
    for (const std::string& text :
         {"include = 'base.toml'\nparameters.tile = 4\n" + m_whole,
          m_whole + "next.before = 'n'\n" + m_pass + "when = 'before > 100'\nlabel = '{before}'",
          "parameters.mode = 'inclusive'\nreference = 'scan'\n" + m_whole,
          "parameters.name = 'k'\n" + m_data +
              "[[pass]]\nkernel = '{name}'\ngroup_size = 4\nargs = { input = 'input', "
              "output = 'output' }",
          "parameters.who = 'We'\n" + m_whole +
              "[[caption]]\nstatement = '+='\ntext = '{who} {add|adds: {stride:cell|cells}}'"}) {
        EXPECT_EQ(notesOn(text), "") << text;
    }
}

} // namespace
} // namespace lanescope
