#include "core/analysis/debug/line_values.h"
#include "tests/support/running.h"

#include <gmock/gmock.h>

namespace lanescope::debug {
namespace {

using testing::HasSubstr;

constexpr std::uint32_t sumLine = 14;
constexpr std::uint32_t lastLine = 20;

const Names& debuggedNames() {
    static const auto recording = runPlan(
        kernelPlan(R"(#define STEP (1 + 1) // apart
        typedef struct { int key; struct { int2 at; } box; } Node;
        int twice(int v) {
            return 2 * v;
        }
        kernel void k(global int* in, global int* out, uint n) {
            local int tile[2][2];
            int me = get_local_id(0), sum = 0, i = 77;
            global int2* pairs = (global int2*)in;
            Node node = {me, {(int2)(5, 6)}};
            tile[me / 2][me % 2] = in[get_global_id(0)];
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int i = 0; i < 12; ++i) // A brace: }
                sum += tile[i % 2][me % 2];
            if (me < 2) {
                float half_sum = sum / 2.0f;
                sum = half_sum + pairs[0].y + node.box.at.x;
            }
            sum = twice(sum) + i;
            out[get_global_id(0)] =
                sum;
        })",
                   "k", lineOf(8, 4), {bufferOf("in", {1, 2, 3, 4, 5, 6, 7, 8}), unsetBuffer("out", 8), valueOf(8U)}));
    static const Names names(*recording);
    return names;
}

Continuation runTo(std::uint32_t line, const std::string& condition, Position from = {},
                   Direction direction = Direction::Forward, std::optional<ItemPlace> preferred = {}) {
    return runToBreakpoint(debuggedNames(), std::vector<Breakpoint>{{"test.cl", line, condition}}, from, direction,
                           preferred);
}

std::string valueAt(Halt halt, const std::string& text) {
    Evaluator evaluator(debuggedNames());
    evaluator.goTo(halt.position, halt.place);
    return evaluator.read(parseFormula(text)).text;
}

TEST(Expressions, ComeToWhatOpenClCGives) {
    const Halt halt = runTo(lastLine, "get_global_id(0) == 7").halt.value();
    const std::vector<std::pair<std::string, std::string>> cases{{"1 + 2 * 3 - 4 - 1", "2"},
                                                                 {"-7 / 2", "-3"},
                                                                 {"-7 % 4", "-3"},
                                                                 {"7 / 2.0f", "3.5"},
                                                                 {"-1 < n", "0"},
                                                                 {"0u - 1", "4294967295"},
                                                                 {"INT_MAX + 1", "-2147483648"},
                                                                 {"1 << 33", "2"},
                                                                 {"1L << 33", "8589934592"},
                                                                 {"-8 >> 1", "-4"},
                                                                 {"6 & 3 == 2", "0"},
                                                                 {"0x1e+010", "38"},
                                                                 {"1e+2", "100"},
                                                                 {".5", "0.5"},
                                                                 {"(uchar)300", "44"},
                                                                 {"(int)-2.7f", "-2"},
                                                                 {"0 ? 1 : 2 ? 3 : 4", "3"},
                                                                 {"!me || ~me == -4", "1"},
                                                                 {"isnan(NAN) + max(me, 9)", "10"},
                                                                 {"STEP * 3", "6"},
                                                                 {"i", "77"},
                                                                 {"get_group_id(0) * 10 + get_local_id(0)", "13"},
                                                                 {"tile[1][0]", "7"},
                                                                 {"tile", "{{5, 6}, {7, 8}}"},
                                                                 {"*(in + 2)", "3"},
                                                                 {"pairs[1]", "(3, 4)"},
                                                                 {"pairs->y", "2"},
                                                                 {"node.box.at.s1 + node.key", "9"},
                                                                 {"node", "{key = 3, box.at = (5, 6)}"},
                                                                 {"out[7] == sum;", "1"},
                                                                 {"in[8]", "in[8] is out of bounds"},
                                                                 {"tile[0][2]", "the index 2 lies outside 0 to 1"},
                                                                 {"in[-1] || 1", "1"},
                                                                 {"1 / (me - 3)", "it divides by zero"},
                                                                 {"half_sum", "half_sum is not in scope"}};
    for (const auto& [text, value] : cases) {
        EXPECT_EQ(valueAt(halt, text), value) << text;
    }
}

TEST(Breakpoints, SayWhatIsWrongWithACondition) {
    const std::vector<std::pair<std::string, std::string>> cases{{"me = 3", "To compare, write =="},
                                                                 {"me += 3", "Nothing can be assigned"},
                                                                 {"me ==", "A value is missing after"},
                                                                 {"(me", "')' is missing"},
                                                                 {"me)", "'(' is missing"},
                                                                 {"me 3", "An operator is missing before \"3\""},
                                                                 {"3x", "is no number"},
                                                                 {"me ≥ 3", "OpenCL C does not have"},
                                                                 {"mee", "is named mee"},
                                                                 {"half_sum > 1", "not in scope on line 14"},
                                                                 {"twice(me)", "cannot be called"},
                                                                 {"get_local_id()", "takes 1 argument"},
                                                                 {std::string(300, '('), "at most 256"},
                                                                 {std::string(256, '('), "missing"}};
    for (const auto& [text, flaw] : cases) {
        EXPECT_THAT(flawOf(debuggedNames(), {"test.cl", sumLine, text}), HasSubstr(flaw)) << text;
    }
    EXPECT_EQ(flawOf(debuggedNames(), {"test.cl", sumLine, " "}), "");
    EXPECT_THAT(runTo(sumLine, "out[me] > 0").remark, HasSubstr("out[0] has no value yet"));
}

TEST(Breakpoints, StopBothWaysAtTheWorkItemForWhichTheyHold) {
    const std::string condition = "i % 4 == 3 && me >= 2";
    std::vector<Position> forwards;
    for (auto halt = runTo(sumLine, condition).halt; halt; halt = runTo(sumLine, condition, halt->position).halt) {
        EXPECT_EQ(valueAt(*halt, "i"), std::to_string(4 * forwards.size() + 3));
        EXPECT_EQ(halt->place, (ItemPlace{GroupIndex(0), ItemIndex(2)}));
        forwards.push_back(halt->position);
    }
    ASSERT_EQ(forwards.size(), 3);
    const ItemPlace last{GroupIndex(1), ItemIndex(3)};
    const Continuation back = runTo(sumLine, condition, forwards[2], Direction::Backward, last);
    EXPECT_EQ(std::tuple(back.halt.value().position, back.halt.value().place, back.items),
              std::tuple(forwards[1], last, 4));
    EXPECT_FALSE(runTo(sumLine, condition, forwards[0], Direction::Backward).halt);
    EXPECT_FALSE(runTo(17, "me == 2").halt);
    EXPECT_EQ(valueAt(runTo(4, "me == 3").halt.value(), "v"), "36");
    const Halt test = runTo(13, "i == 0").halt.value();
    EXPECT_FALSE(runTo(13, "i == 0", test.position).halt);
}

TEST(Breakpoints, FindTheirStatementAndFollowItThroughEdits) {
    const ProgramMap& program = *debuggedNames().recording().program;
    EXPECT_EQ(breakableLine(program, "test.cl", 18), 19);
    EXPECT_EQ(breakableLine(program, "test.cl", 21), lastLine);
    EXPECT_EQ(breakableLine(program, "test.cl", 22), std::nullopt);
    const std::string text = "a\nwait\nb\nwait\nc\n";
    EXPECT_EQ(lineAfterEdit(text, 4, "new\nnew\na\nwait\nb\nwait\nc\n"), 6);
    EXPECT_EQ(lineAfterEdit(text, 3, "new\r\na\r\n  wait\r\nb2\r\nwait\r\nc"), 4);
    EXPECT_EQ(lineAfterEdit(text, 5, "b\nwait\nc\n"), 3);
    EXPECT_EQ(lineAfterEdit(text, 1, "a\nc\n"), 1);
}

TEST(Watches, RunToEachChangeBothWays) {
    const Formula watch = parseFormula("sum / 10");
    const ItemPlace place{GroupIndex(0), ItemIndex(2)};
    const auto run = [&](Position from, Direction direction) {
        return runToChange(debuggedNames(), watch, {from, place}, direction);
    };
    std::vector<Position> changes;
    std::vector<std::string> values;
    for (auto position = run({}, Direction::Forward); position; position = run(*position, Direction::Forward)) {
        EXPECT_EQ(run(*position, Direction::Backward), changes.empty() ? std::nullopt : std::optional(changes.back()));
        changes.push_back(*position);
        values.push_back(valueAt({*position, place}, "sum"));
    }
    EXPECT_THAT(values, testing::ElementsAre("0", "12", "20", "125"));
    EXPECT_EQ(changeOver(debuggedNames(), watch, changes.back(), {changes.back(), place}).before.text, "2");
}

TEST(LineValues, ShowTheStatementsAccessesAndTheVariablesInScope) {
    const auto textsOn = [](Halt halt, std::uint32_t line) {
        auto lines = valuesByLine(debuggedNames(), halt);
        std::vector<std::string> texts;
        std::ranges::transform(lines[line], std::back_inserter(texts), &LineValue::text);
        return texts;
    };
    const Halt inLoop = runTo(sumLine, "i == 1 && me == 1").halt.value();
    EXPECT_THAT(textsOn(inLoop, sumLine), testing::ElementsAre("sum = 6", "tile[1][1] = 4", "me = 1", "i = 1"));
    EXPECT_THAT(textsOn(inLoop, 8), testing::ElementsAre("me = 1", "sum = 6"));
    const Halt idle{runTo(17, "").halt.value().position, {GroupIndex(0), ItemIndex(3)}};
    EXPECT_THAT(textsOn(idle, 17), testing::ElementsAre("idle"));
    EXPECT_THAT(textsOn(idle, 13), testing::IsEmpty());
}

} // namespace
} // namespace lanescope::debug
