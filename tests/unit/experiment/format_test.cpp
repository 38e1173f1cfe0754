#include "core/experiment/authoring.h"
#include "core/experiment/file/definition_file.h"
#include "tests/support/fuzzing.h"
#include "tests/unit/experiment/workbench.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

class Format : public Workbench {
protected:
    void expectToSurviveWriting(const spec::Definition& definition) const {
        const auto text = spec::definitionText(definition);
        EXPECT_TRUE(*openExperiment(m_folder.write("again.toml", text)).definition == definition) << text;
    }
};

const std::string onePass = "input.size = 8\n[[pass]]\nkernel = 'k'\ngroup_size = 4\nbuffers.output = 'n'\n";

std::string everyKey() {
    return readFile(LANESCOPE_FIXTURES "/format-1.toml", 1U << 20U);
}

TEST_F(Format, EveryKeyIsReadAndSurvivesWriting) {
    std::ignore = m_folder.write("table.csv", "a,b\n1,7\n2,8\n");
    const auto experiment = openExperiment(m_folder.write("all.toml", everyKey()));
    const auto plan = planOf(experiment);
    EXPECT_EQ(plan.passes.size(), 2U);
    EXPECT_EQ(plan.source.options, (std::vector<std::string>{"-DA=4", "-DB={1}", "-DC"}));
    EXPECT_EQ(textOf(plan.buffers.back().initial.value_or(Array())), "7 8 7 8 7");
    std::string writes;
    for (const auto& write : plan.closingTransfers) {
        writes += fmt::format("{}[{}, +{}] = {}; ", plan.buffers[write.target].name, write.first, write.length,
                              write.source ? fmt::format("{}[{}]", plan.buffers[*write.source].name, write.sourceFirst)
                                           : textOf(write.values));
    }
    EXPECT_EQ(writes, "output[2, +3] = 4 5 4; output[0, +2] = 1 2; output[0, +2] = 6 7; count[0, +1] = 6; "
                      "output[0, +2] = input[5]; ");
    expectToSurviveWriting(*experiment.definition);
}

TEST_F(Format, EveryKeyOfAnExerciseIsReadAndSurvivesWriting) {
    std::ignore = m_folder.write("table.csv", "a,b\n1,7\n2,8\n");
    std::ignore = m_folder.write("other.cl", "");
    std::ignore = m_folder.write("all.toml", everyKey());
    const auto text = readFile(LANESCOPE_FIXTURES "/format-1-exercise.toml", 1U << 20U);
    const auto definition = openExperiment(m_folder.write("exercise.toml", text)).definition;
    const spec::Source other{.file = "other.cl", .startsProgram = true, .options = {"-DD=1", "-DE"}};
    EXPECT_TRUE(definition->sources.back() == other);
    EXPECT_EQ(definition->input.value_or(spec::UserInput{}).data.file, "table.csv");
    const spec::Exercise exercise{
        .task = "Add *them*.",
        .hint = "In pairs.",
        .starter = "k.cl",
        .solution = "solved.cl",
        .cases = {{.sizes = {"3", "7"}, .seeds = {"1", "2"}, .pattern = "sparse", .parameters = {{"size", {"2", "4"}}}},
                  {.values = {"3", "1", "4"}}},
        .budgets = {{.measure = "work", .atMost = "2 * n", .when = "n > 1", .text = "at most 2n additions"}}};
    EXPECT_TRUE(definition->exercise == exercise);
    expectToSurviveWriting(*definition);
}

TEST_F(Format, EveryOtherReferenceIsReadAndSurvivesWriting) {
    for (const std::string reference :
         {"'scan', of = 'input', op = 'max', depth = 3, segment = 4, heads = 'output', mode = 'inclusive'",
          "'argmax', of = 'input'", "'compact', of = 'input', ordered = false", "'partition', of = 'input'",
          "'sort', of = 'input'", "'histogram', of = 'input', bins = 4",
          "'map', of = 'input', function = 'clip', with = 'output', a = 1, b = 2"}) {
        const auto definition = open(fmt::format("reference = {{ kind = {} }}\n{}", reference, onePass)).definition;
        EXPECT_EQ(std::ssize(definition->reference.value_or(spec::Reference{}).options),
                  std::ranges::count(reference, '='));
        expectToSurviveWriting(*definition);
    }
}

TEST_F(Format, MistakesAreRefusedWithTheirLine) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"titel = 'x'\n" + onePass, "e.toml:3: \"titel\" is not a key"},
        {"title = x\n" + onePass, "e.toml:3: This is not TOML"},
        {"title = ['x']\n" + onePass, "e.toml:3: A number or a quoted text"},
        {"reference = 'sums'\n" + onePass, "e.toml:3: There is no reference \"sums\""},
        {"reference = { kind = 'reduce', op = 'mean' }\n" + onePass, "e.toml:3: There is no operator"},
        {"result = 'outptu'\n" + onePass, "e.toml:3: No buffer is named"},
        {"result.length = 9\n" + onePass, "e.toml:3: The result reaches past"},
        {"parameters.type = 'real'\n" + onePass, "e.toml:3: type cannot be \"real\""},
        {"buffers.b = { size = 3, values = [1, 2] }\n" + onePass, "e.toml:3: b has 2 values and a size of 3"},
        {"buffers.b = { size = 1, type = 'char', fill = 300 }\n" + onePass, "e.toml:3: \"300\" does not fit char"},
        {"buffers.b = 1e12\n" + onePass, "e.toml:3: b would hold"},
        {"buffers.'a b' = 1\n" + onePass, "e.toml:3: \"a b\" cannot be a name"},
        {onePass + "itmes = 4\n", "e.toml:8: \"itmes\" is not a key of a pass"},
        {onePass + "items = 'n /'\n", "e.toml:8: \"n /\" is not an expression"},
        {onePass + "items = 'm'\n", "e.toml:8: In \"m\", no number is named m"},
        {onePass + "items = 'n / 3'\n", "not a whole number"},
        {onePass + "items = '1,5'\n", "e.toml:8: \"1,5\" has a comma"},
        {onePass + "items = -1\n", "cannot be a size"},
        {onePass + "items = [1, 1, 1, 1]\n", "e.toml:8: items takes 1 to 3 values"},
        {onePass + "when = 'n = 1'\n", "e.toml:8: \"n = 1\" is not an expression"},
        {onePass + "args.m = 1\n", "e.toml:8: The kernel k takes no argument \"m\""},
        {onePass + "args.n = -1\n", "e.toml:8: \"-1\" does not fit uint"},
        {onePass + "while = 'n > 0'\n", "e.toml:4: The passes have not ended"},
        {onePass + "[[pass]]\nkernel = 'j'\n", "e.toml:9: The source has no kernel \"j\". It has: k."},
        {onePass + "[[pass]]\ncall = 'r'\n[[routine.r]]\ncall = 'r'\n", "e.toml:10: Calls are nested"},
        {"input.size = 8\n[[pass]]\nkernel = 'k'\ngroup_size = 1\n", "e.toml:4: The kernel takes output"},
    };
    for (const auto& mistake : mistakes) {
        EXPECT_TRUE(mentions(refusal([&] { std::ignore = planOf(open(mistake.first)); }), mistake.second));
    }
}

TEST_F(Format, ANewerOrMissingVersionIsNamed) {
    EXPECT_TRUE(mentions(refusal([&] { openExperiment(m_folder.write("a.toml", "format = 2\nnew = 1")); }), "newer"));
    EXPECT_TRUE(mentions(refusal([&] { openExperiment(m_folder.write("a.toml", "")); }), "format = 1"));
}

TEST_F(Format, IncludeFoldersLieUnderItsOwn) {
    const auto optionsOf = [&](const std::string& options) {
        return programOf(open("options = '" + options + "'\n" + onePass), {}, {.maxGroupSize = 64}).options;
    };
    EXPECT_EQ(optionsOf("-I parts"), std::vector{"-I" + (m_folder.path() / "parts").string()});
    EXPECT_TRUE(mentions(refusal([&] { optionsOf("-I.."); }), "outside the experiment's folder"));
}

TEST_F(Format, OnlyFilesUnderItsOwnFolderAreRead) {
    const ScratchFolder outside;
    const auto other = outside.write("other.csv", "1 2 3");
    std::filesystem::create_symlink(other, m_folder.path() / "link.csv");
    for (const auto& name : {other, other.lexically_relative(m_folder.path()), std::filesystem::path("link.csv")}) {
        for (const std::string key : {"buffers.b.file", "include"}) {
            EXPECT_TRUE(mentions(
                refusal([&] { std::ignore = open(fmt::format("{} = '{}'\n{}", key, name.string(), onePass)); }),
                "outside the experiment's folder"));
        }
    }
}

TEST_F(Format, AnIncludedFileGivesDefaultsAndMayIncludeItsIncluder) {
    std::filesystem::create_directory(m_folder.path() / "parts");
    std::ignore = m_folder.write("parts/data.txt", "5 6");
    std::ignore = m_folder.write("parts/base.toml", "format = 1\ninclude = '../e.toml'\nbuffers.b.file = 'data.txt'\n"
                                                    "parameters.size = { default = 2, max = 4 }\n");
    const auto experiment = open("include = 'parts/base.toml'\nparameters.size = 3\n" + onePass);
    EXPECT_EQ(planOf(experiment).words.at("size"), "3");
    EXPECT_EQ(textOf(planOf(experiment).buffers.at(1).initial.value_or(Array())), "5 6");
    EXPECT_EQ(refusal([&] {
                  std::ignore = planOf(experiment, {{{"size", "5"}}});
              }),
              "size must be at most 4, not \"5\".");
}

TEST_F(Format, AFileSavedOnWindowsReadsTheSame) {
    const auto path = m_folder.write("e.TOML", "\xEF\xBB\xBF"
                                               "format = 1\r\nsource = '.\\k.cl'\r\ninput.size = 8\r\n[[pass]]\r\n"
                                               "kernel = 'k'\r\ngroup_size = 4\r\nbuffers.output = 'n'");
    EXPECT_TRUE(*openExperiment(path).definition == *open(onePass).definition);
}

TEST_F(Format, SavingOverItsOwnFileKeepsTheComments) {
    const auto experiment = open("# Week 3\ntitle = 'C# sums'\ninput = [1, 2] # from the slides\npass.kernel = 'k'");
    for (int save = 0; save < 2; ++save) {
        EXPECT_EQ(saveExperiment(experiment, experiment.id).title, "C# sums");
        const std::string text = readFile(experiment.id, 1000);
        EXPECT_TRUE(mentions(text, "# Week 3\n"));
        EXPECT_TRUE(mentions(text, "# from the slides\n"));
        EXPECT_EQ(std::ranges::count(text, '#'), 3) << text;
    }
}

TEST_F(Format, AFailedSaveLeavesNothingBehind) {
    const auto data = m_folder.write("data.txt", "1 2");
    const auto experiment = open("input.file = 'data.txt'\npass.kernel = 'k'");
    std::filesystem::remove(data);
    const ScratchFolder elsewhere;
    EXPECT_THROW(saveExperiment(experiment, elsewhere.path() / "copy.toml"), InputError);
    EXPECT_TRUE(std::filesystem::is_empty(elsewhere.path()));
}

TEST_F(Format, DamagedFilesArePlannedOrRefused) {
    std::ignore = m_folder.write("table.csv", "a,b\n1,7\n2,8\n");
    std::mt19937 random(1);
    int planned = 0;
    for (int round = 0; round < fuzzRounds(400); ++round) {
        const auto path = m_folder.write("damaged.toml", damaged(everyKey(), random));
        planned += refusal<Error>([&] { std::ignore = planOf(openExperiment(path)); }) == "nothing was refused" ? 1 : 0;
    }
    EXPECT_GT(planned, 0);
}

} // namespace
} // namespace lanescope
