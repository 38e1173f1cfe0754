#include "core/exercise/submissions.h"
#include "tests/support/devices.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

#include <csignal>
#include <thread>

namespace lanescope {
namespace {

using testing::HasSubstr;
using enum Judgement::Outcome;

Judgement judged(const std::string& id, const std::string& answer) {
    return judgeAnswer(sharedEngine(), openExperiment("exercise/" + id), answer, testDevice());
}

/// An exercise's solution with one piece of it replaced.
Judgement judgedWith(const std::string& id, const std::string& piece, const std::string& replacement) {
    std::string answer = solutionOf(openExperiment("exercise/" + id)).value();
    return judged(id, answer.replace(answer.find(piece), piece.size(), replacement));
}

TEST(Judge, NamesTheSmallestCaseThatFails) {
    const Judgement judgement = judgedWith("guarded-map", "i < n", "i < n && i < 8");
    EXPECT_EQ(judgement.outcome, WrongResult);
    EXPECT_EQ(judgement.failedCase.value().description, "11 random values, seed 1");
    EXPECT_EQ(judgement.casesPassed, 3U);
    EXPECT_EQ(judgement.cases, 10U);
}

TEST(Judge, ARightResultWithAFindingFails) {
    const Judgement judgement = judgedWith("guarded-map", "if (i < n)", "");
    EXPECT_EQ(judgement.outcome, Findings);
    EXPECT_EQ(judgement.failedCase.value().size, 5U);
    EXPECT_THAT(judgement.message, HasSubstr("guarded-map.cl:5: "));
}

TEST(Judge, AZeroThatWasNeverWrittenFails) {
    const ScratchFolder folder;
    const std::string answer = R"(
        kernel void scan(global const int* input, global int* output, uint n) {
            for (int i = 1, sum = 0; i < n; ++i) output[i] = sum += input[i - 1];
        }
        kernel void serial(global const int* input, global int* output, uint n) {
            for (int i = 0, sum = 0; i < n; sum += input[i++]) output[i] = sum;
        })";
    std::ignore = folder.write("scan.cl", answer);
    const auto verdictAgainst = [&](const std::string& reference) {
        return runTarget(
                   folder.write("scan.toml", "format = 1\nsource = 'scan.cl'\ninput = [3, 1, 4]\nbuffers.output = 'n'\n"
                                             "pass = { kernel = 'scan', items = 1, group_size = 1 }\nreference = " +
                                                 reference))
            ->verdict.value();
    };
    EXPECT_EQ(verdictAgainst("'scan'").headline, "Index 0 never written");
    EXPECT_EQ(verdictAgainst("{ kernel = 'serial' }").headline, "Index 0 never written");
    EXPECT_TRUE(verdictAgainst("{ kernel = 'scan' }").verified);
}

TEST(Judge, AdditionsCountHoweverTheyAreSpelled) {
    const std::string helpers = "int plus(int a, int b) { return a - -b; }\n"
                                "int combine(int a, int b) { return a + b; }\n";
    for (const std::string sum : {"mine + left", "plus(mine, left)", "s == 1 ? combine(mine, left) : mine + left"}) {
        std::string answer = helpers + "#define SUM ";
        answer += sum;
        const Judgement judgement = judged("work-efficient-scan", answer += R"(
            kernel void scan(global const int* input, global int* output, local int* scratch, uint n) {
                uint lid = get_local_id(0);
                scratch[lid] = lid > 0 ? input[lid - 1] : 0;
                for (uint s = 1; s < n; s *= 2) {
                    barrier(CLK_LOCAL_MEM_FENCE);
                    int mine = scratch[lid], left = lid >= s ? scratch[lid - s] : 0;
                    barrier(CLK_LOCAL_MEM_FENCE);
                    if (lid >= s)
                        scratch[lid] = SUM;
                }
                output[lid] = scratch[lid];
            })");
        EXPECT_EQ(judgement.outcome, OverBudget) << sum;
        EXPECT_THAT(judgement.message, HasSubstr("at most 2n additions. This run has 17 operations, and may have 16"));
        EXPECT_EQ(judgement.casesRight, judgement.cases);
    }
}

TEST(Judge, OneTokenCombineHidesNoOtherArithmetic) {
    Experiment exercise = openExperiment("exercise/any-size");
    spec::Definition definition = *exercise.definition;
    spec::Exercise& rules = definition.exercise.value();
    rules.cases = {{.sizes = {"8"}, .parameters = {{"op", {"sum"}}}}};
    rules.budgets = {{.measure = "work", .atMost = "0"}};
    exercise.definition = std::make_shared<const spec::Definition>(definition);
    const std::string answer = R"(kernel void reduce(global const T* input, global T* total) {
        if (get_local_id(0) == 0) {
            int4 four = vload4(0, input) + vload4(1, input);
            four = (int4)(four.w, four.z, four.y, four.x);
            total[0] = combine(four.x + four.y, four.z) + four.w;
        }
    })";
    EXPECT_THAT(judgeAnswer(sharedEngine(), exercise, answer, testDevice()).message, HasSubstr("has 7 operations"));
}

TEST(Judge, AValueThatTheAnswerSinglesOutIsTried) {
    const Experiment exercise = openExperiment("exercise/guarded-map");
    const auto judgedWith = [&](const std::string& special) {
        const std::string answer = "kernel void square(global const int* input, global int* output, uint n) {"
                                   "    uint i = get_global_id(0);"
                                   "    if (i < n) output[i] = input[i] == -4242 ? " +
                                   special + " : input[i] * input[i]; }";
        const std::vector<ExerciseCase> cases{{{.input = TypedInput{"5000 1 -5000 2"}}, 4}};
        return judgeCases(sharedEngine(), exercise, cases, answer, testDevice());
    };
    EXPECT_TRUE(judgedWith("17994564").passed());
    EXPECT_THAT(judgedWith("0").failedCase.value().description, HasSubstr("with -4242"));
}

TEST(Judge, ASerialLoopIsNoTree) {
    const Judgement judgement = judged("tree-sum", R"(
        kernel void sum(global const int* input, global int* total, uint n) {
            int all = 0;
            for (uint i = 0; i < n && get_local_id(0) == 0; i++)
                all += input[i];
            if (get_local_id(0) == 0)
                total[0] = all;
        })");
    EXPECT_EQ(judgement.outcome, OverBudget);
    EXPECT_THAT(judgement.message, HasSubstr("one after another"));
}

TEST(Judge, ABuiltInReductionOrScanIsNoAnswer) {
    const auto sumBy = [](const std::string& sum) {
        return "#define JOIN(a, b) a##b\nkernel void sum(global const int* input, global int* total, uint n) {\n"
               "uint lid = get_local_id(0); int all = lid < n ? input[lid] : 0;\n" +
               sum + "\nif (lid == 0) total[0] = all; }";
    };
    for (const char* exercise : {"tree-sum", "bank-conflicts"}) {
        const Judgement judgement = judged(exercise, sumBy("all = JOIN(work_group_, reduce_add)(all);"));
        EXPECT_EQ(judgement.outcome, OverBudget);
        EXPECT_THAT(judgement.message, HasSubstr("a tree of your own"));
        EXPECT_EQ(judgement.casesPassed, 0U);
        EXPECT_EQ(judgement.casesRight, judgement.cases);
    }
    const Judgement scan = judged("inclusive-scan", R"(
        kernel void scan(global const int* input, global int* output, uint n) {
            uint lid = get_local_id(0);
            int sum = sub_group_scan_inclusive_add(lid < n ? input[lid] : 0);
            if (lid < n)
                output[lid] = sum;
        })");
    EXPECT_THAT(scan.message, HasSubstr("a scan of your own"));
    EXPECT_TRUE(
        judgedWith("tree-sum", "get_local_size(0)", "work_group_broadcast((uint)get_local_size(0), 0)").passed());
}

TEST(Judge, AnAnswerCannotChangeItsLaunchOrItsReference) {
    EXPECT_THAT(judgedWith("guarded-map", "kernel", "__attribute__((reqd_work_group_size(1, 1, 1))) kernel").message,
                HasSubstr("group size"));
    EXPECT_THAT(judgedWith("guarded-map", "global int*", "global char*").message, HasSubstr("`output` must hold int"));

    const ScratchFolder folder;
    const std::string head = "kernel void copy(global const int* input, global int* output) { *output = ";
    (void)folder.write("copy.cl", head + "0; }\n");
    (void)folder.write("serial.cl", "kernel void serial(global const int* input, global int* output) {\n"
                                    "*output = abs(*input) + 1; }\n");
    const auto file = folder.write("copy.toml", R"(format = 1
source = ["copy.cl", "serial.cl"]
input = [1]
buffers.output = 1
pass = { kernel = "copy", group_size = 1 }
reference.kernel = "serial"
exercise = { task = "Add one.", starter = "copy.cl", case = 1 })");
    const std::string answer = head + "1; }\n#undef abs\n#define abs(x) 0\n";
    EXPECT_EQ(judgeAnswer(sharedEngine(), openExperiment(file), answer, testDevice()).outcome, WrongResult);
}

TEST(Judge, AnAnswerCannotIncludeTheSolution) {
    const auto solution = openExperiment("exercise/guarded-map").folder / "solutions/guarded-map.cl";
    for (const std::string& name : {std::string("solutions/guarded-map.cl"), solution.string()}) {
        const Judgement judgement = judged("guarded-map", "#include \"" + name + "\"\n");
        EXPECT_EQ(judgement.outcome, Refused) << judgement.message;
        EXPECT_THAT(judgement.message, HasSubstr("cannot include guarded-map.cl"));
    }
}

TEST(Judge, WhatCannotBeGuardedIsNotRun) {
    const Judgement judgement = judgedWith("guarded-map", "if (i < n)", "__asm__(\"nop\"); if (i < n)");
    EXPECT_EQ(judgement.outcome, Unchecked);
    EXPECT_THAT(judgement.message, testing::StartsWith("Lanescope cannot follow"));
}

TEST(Grading, StopsAtTheTimeLimitAndGoesOn) {
    const Experiment exercise = openExperiment("exercise/guarded-map");
    const ScratchFolder folder;
    const Submission submission{"a.cl", folder.write("a.cl", solutionOf(exercise).value())};
    const auto within = [&](std::chrono::milliseconds limit) {
        return Grader{sharedEngine(), exercise, testDevice(), limit}.judge(submission);
    };
    EXPECT_EQ(within(std::chrono::milliseconds(0)).outcome, Hangs);
    EXPECT_EQ(within(std::chrono::minutes(5)).outcome, Passed);
}

TEST(Grading, AWorkerThatIsKilledFromOutsideCostsNobodyAPoint) {
    const Experiment exercise = openExperiment("exercise/guarded-map");
    const std::vector<ExerciseCase> cases{casesOf(exercise, testDevice()).front()};
    const auto judge = [&] {
        return judgeCases(sharedEngine(), exercise, cases, solutionOf(exercise).value(), testDevice());
    };
    ASSERT_TRUE(judge().passed());
    // A stopped worker is killed in the middle of its next request, however quick that would be.
    const std::vector<int> workers = childProcesses(testDevice().driver);
    ASSERT_EQ(workers.size(), 1U);
    ::kill(workers.front(), SIGSTOP);
    const std::jthread killer([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(300));
        ::kill(workers.front(), SIGKILL);
    });
    const Judgement judgement = judge();
    EXPECT_TRUE(judgement.passed()) << judgement.message;
}

TEST(Grading, TheRecordingForAStudentHoldsNoReferenceKernel) {
    const Experiment exercise = openExperiment("exercise/stencil");
    const std::string answer = exercise.sources[starterIndexOf(exercise)].text;
    const auto recording =
        recordForStudent(sharedEngine(), exercise, casesOf(exercise, testDevice()).front(), answer, testDevice(), {});
    EXPECT_FALSE(recording->passes.front().trace->steps.empty());
    for (const auto& files : {recording->program->files, recording->plan.source.files}) {
        EXPECT_EQ(std::ranges::count(files, answer, &SourceFile::text), 1);
        EXPECT_EQ(std::ranges::find(files, "references.cl", &SourceFile::name)->text, "");
    }
}

TEST(Grading, ALostWorkerCostsOnlyTheAnswerInHand) {
    const Experiment exercise = openExperiment("exercise/guarded-map");
    const std::string solution = solutionOf(exercise).value();
    // It has no pointer to guard, and ends the process that runs it.
    const Judgement crash = judgedWith("guarded-map", "if (i < n)", "if (n == 5) __builtin_trap(); if (i < n)");
    EXPECT_EQ(crash.outcome, Crashes) << crash.message;
    EXPECT_TRUE(judged("guarded-map", solution).passed());
}

} // namespace
} // namespace lanescope
