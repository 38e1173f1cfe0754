#include "tests/device/commands/program.h"

namespace lanescope {
namespace {

using testing::HasSubstr;

std::string squareKernel(const std::string& body) {
    return "kernel void square(global const int* input, global int* output, uint n) {\nuint i = get_global_id(0);\n" +
           body + "\n}\n";
}

class GradeCommand : public Program {
protected:
    void SetUp() override {
        std::filesystem::create_directories(path() / "work/grace/src");
        (void)write("square.cl", squareKernel(""));
        (void)write("solution.cl", m_right);
        (void)write("square.toml", R"(format = 1
input = [1, 2]
buffers.output = "n"
pass = { kernel = "square", group_size = 4 }
reference = { kind = "map", function = "square" }
exercise = { task = "Square.", starter = "square.cl", solution = "solution.cl", case = { size = [4, 5] } })");
    }

    void submit(const std::string& name, const std::string& text) { (void)write("work/" + name, text); }

    std::string m_right = squareKernel("if (i < n) output[i] = input[i] * input[i];");
};

TEST_F(GradeCommand, GivesEverySubmissionARowWhateverItDoes) {
    submit("=ada.cl", "\xEF\xBB\xBF// r\xe9sum\xe9\r\n" + m_right);
    submit("broken.cl", "kernel void square(");
    submit("copies.cl", "#include \"work/grace/src/mine.cl\"\n");
    submit("empty.cl", "");
    submit("endless.cl", squareKernel("while (n > 0) output[0] = 1;"));
    submit("essay.pdf", "%PDF");
    submit("grace/src/mine.cl", m_right);
    submit("peeks.cl", "#include \"solution.cl\"\n");
    submit("peeks-by-error.cl", "#define input 1 1\n#include \"solution.cl\"\n");
    submit("wild.cl", squareKernel("output[i + 100000000] = 1;"));
    submit("wrong.cl", squareKernel("if (i < n) output[i] = input[i];"));
    submit(".DS_Store", "");
    std::filesystem::create_symlink("../solution.cl", path() / "work/link.cl");

    const ProcessRun graded = run({"grade", "square.toml", "work", "-o", "work/grades.csv"});
    ASSERT_EQ(graded.status, 0) << graded.err;
    EXPECT_THAT(graded.err, HasSubstr("2 of 12 passed"));
    const std::string table = readFile(path() / "work/grades.csv", 1 << 20);
    EXPECT_EQ(std::ranges::count(table, '\n'), 13);
    for (const char* row :
         {"\"'=ada.cl\",passed,2,2,2,", "broken.cl\",does-not-compile,0", "copies.cl\",refused,0",
          "empty.cl\",refused,0", "endless.cl\",hangs,0", "essay.pdf\",refused,0", "\"grace/src/mine.cl\",passed,2",
          "link.cl\",refused,0", "peeks.cl\",refused,0", "peeks-by-error.cl\",refused,0", "wild.cl\",findings,0",
          "wrong.cl\",wrong-result,0,0,2,\"4 random values, seed 1\""}) {
        EXPECT_THAT(table, HasSubstr(row));
    }
}

TEST_F(GradeCommand, TriesTheExerciseItselfAndOneFile) {
    const auto grades = report({"grade", "square.toml"}).at("grades");
    EXPECT_EQ(grades.at(0).at("outcome"), "wrong-result");
    EXPECT_EQ(grades.at(1).at("outcome"), "passed");
    EXPECT_EQ(run({"grade", "square.toml", "solution.cl"}).status, 0);
    EXPECT_EQ(run({"grade", "square.toml", "square.cl"}).status, 1);
}

TEST_F(GradeCommand, PointsFollowTheWeightsAndPenalties) {
    std::string exercise = readFile(path() / "square.toml", 1000);
    (void)write("square.toml", exercise.substr(0, exercise.find("case = ")) +
                                   "points = 12, case = [{ size = 4, weight = 2 }, 5], budget = [" +
                                   "{ measure = 'barriers', at_most = 0, penalty = 0.25 }, " +
                                   "{ measure = 'atomics', at_most = 0, penalty = 0.5 }] }");
    const std::string waits = "barrier(CLK_GLOBAL_MEM_FENCE);";
    submit("a.cl", m_right);
    submit("b.cl", squareKernel("output[i] = input[i] * input[i];"));
    submit("c.cl", squareKernel(waits + "if (i < n) output[i] = input[i] * input[i];"));
    submit("d.cl", squareKernel(waits + "if (i < n) { output[i] = 0; atomic_add(output + i, input[i] * input[i]); }"));
    std::vector<double> points;
    const auto graded = report({"grade", "square.toml", "work"});
    for (const auto& grade : graded.at("grades")) {
        points.push_back(grade.at("points"));
    }
    EXPECT_THAT(points, testing::ElementsAre(12, 8, 9, 3, 0));
}

TEST_F(GradeCommand, GradescopeGetsATestForEachCaseWhateverWasHandedIn) {
    const auto resultsFor = [this](const std::string& given, int status) {
        EXPECT_EQ(run({"grade", "square.toml", given, "--points", "3", "--gradescope", "r.json"}).status, status);
        return nlohmann::json::parse(readFile(path() / "r.json", 10000));
    };
    const auto empty = resultsFor("work/grace", 0);
    EXPECT_EQ(empty.at("score"), 0);
    EXPECT_EQ(empty.at("output"), "The folder has no .cl or .cu file.");
    EXPECT_EQ(empty.at("tests").size(), 2);

    submit("grace/src/mine.cl", squareKernel("output[i] = input[i] * input[i];"));
    const auto half = resultsFor("work/grace/", 0);
    EXPECT_EQ(half.at("score"), 1.5);
    EXPECT_EQ(half.at("tests").at(0).at("status"), "passed");
    EXPECT_EQ(half.at("tests").at(1).at("max_score"), 1.5);
    EXPECT_THAT(half.at("tests").at(1).at("output").get<std::string>(), HasSubstr("output[5]"));
    EXPECT_EQ(resultsFor("work/grace/src/mine.cl", 1), half);
    EXPECT_EQ(run({"grade", "square.toml", "work/grace", "--gradescope", "solution.cl"}).status, 2);
    EXPECT_EQ(run({"grade", "square.toml", "work/grace", "--points", "-1"}).status, 2);
}

TEST_F(GradeCommand, EachStudentWhoseRunFailsGetsAPage) {
    submit("ada.cl", m_right);
    submit("broken.cl", "kernel void square(");
    submit("endless.cl", squareKernel("while (n > 0) output[0] = 1;"));
    submit("grace/src/mine.cl", squareKernel("output[i] = input[i] * input[i];"));
    for (int round = 0; round < 2; ++round) {
        const auto grades = report({"grade", "square.toml", "work", "--pages", "work/pages"}).at("grades");
        ASSERT_EQ(grades.size(), 4);
        EXPECT_TRUE(grades.at(0).at("page").is_null());
        EXPECT_EQ(grades.at(3).at("page"), "work/pages/grace.html");
        EXPECT_THAT(namesIn(path() / "work/pages"), testing::ElementsAre("endless.cl.html", "grace.html"));
    }
}

TEST_F(GradeCommand, ANameFromAnOldArchiveStaysReadable) {
    submit("Jos\xE9.cl", m_right);
    EXPECT_EQ(report({"grade", "square.toml", "work"}).at("grades").at(0).at("submission"), "José.cl");
}

TEST_F(GradeCommand, AnEarlierTableGivesWayOnlyToAWholeOne) {
    const auto table = write("grades.csv", "earlier");
    EXPECT_EQ(run({"grade", "square.toml", "solution.cl", "-o", "grades.csv"}).status, 0);
    EXPECT_THAT(readFile(table, 1000), HasSubstr("\"solution.cl\",passed"));

    // The budget's mistake shows only after the first row, since the starter does not get that far.
    (void)write("square.cl", "kernel void square(");
    std::string exercise = readFile(path() / "square.toml", 1000);
    (void)write("square.toml", exercise.insert(exercise.find("task"), "budget = { measure = 'speed', at_most = 1 }, "));
    (void)write("grades.csv", "earlier");
    EXPECT_EQ(run({"grade", "square.toml", "-o", "grades.csv"}).status, 2);
    EXPECT_EQ(readFile(table, 1000), "earlier");
    EXPECT_EQ(run({"grade", "square.toml", "-o", "new.csv"}).status, 2);
    EXPECT_THAT(readFile(path() / "new.csv", 1000), HasSubstr("does-not-compile"));
}

TEST_F(GradeCommand, RefusesWhatWouldGiveAFalseTableOrLoseAFile) {
    submit("ada.cl", m_right);
    EXPECT_THAT(run({"grade", "square.toml", "work", "-o", "work/ada.cl"}).err, HasSubstr("ends in .csv"));
    EXPECT_THAT(run({"grade", "square.toml", "missing"}).err, HasSubstr("Cannot read missing"));
    EXPECT_THAT(run({"grade", "reduce/sequential", "work"}).err, HasSubstr("not an exercise"));
    (void)write("solution.cl", squareKernel(""));
    const ProcessRun graded = run({"grade", "square.toml", "work"});
    EXPECT_EQ(graded.status, 2);
    EXPECT_THAT(graded.err, HasSubstr("own solution fails"));
    EXPECT_EQ(graded.out, "");
}

} // namespace
} // namespace lanescope
