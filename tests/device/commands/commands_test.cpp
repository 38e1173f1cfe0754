#include "tests/device/commands/program.h"

namespace lanescope {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr auto reduction = "reduce/sequential";

TEST_F(Program, ListsDevicesAndRunsOnTheOneChosen) {
    const auto device = report({"devices"}).at("devices").at(0);
    EXPECT_EQ(device.at("index"), 0);
    const std::string name = device.at("name");
    const auto table = run({"devices"}).out;
    for (const auto* field : {"name", "platform", "type"}) {
        EXPECT_THAT(table, HasSubstr(device.at(field).get<std::string>()));
    }
    EXPECT_EQ(report({"run", reduction, "--device", "0"}).at("device"), name);
    EXPECT_EQ(report({"run", reduction, "--device", name.substr(1, 6)}).at("device"), name);
    EXPECT_THAT(report({"run", reduction, "--device", "abacus"}, 2).at("error"), HasSubstr("abacus"));
}

TEST_F(Program, WithoutDriversListsLessonsAndSaysWhatToInstall) {
    hideDrivers();
    EXPECT_TRUE(report({"devices"}).at("devices").empty());
    EXPECT_THAT(report({"run", reduction}, 3).at("error"), HasSubstr("pocl"));
    const auto lessons = report({"list"}).at("lessons");
    const auto table = run({"list"}).out;
    EXPECT_THAT(table, HasSubstr(reduction));
    for (const auto& lesson : lessons) {
        EXPECT_THAT(table, HasSubstr(lesson.at("title").get<std::string>()));
    }
}

TEST_F(Program, RunReportsPassesAndAVerifiedResult) {
    const auto result = report({"run", reduction, "--values", "-3 1 4 1 5", "--set", "group_size=4"});
    EXPECT_EQ(result.at("result"), json({8}));
    EXPECT_EQ(result.at("verified"), true);
    EXPECT_EQ(result.at("findings"), json::array());
    ASSERT_EQ(result.at("passes").size(), 2U);
    const auto first = result.at("passes").at(0);
    EXPECT_EQ(first.at("global_size"), json({8}));
    EXPECT_EQ(first.at("local_size"), json({4}));
    EXPECT_EQ(std::count(first.at("buffers").begin(), first.at("buffers").end(), json({3, 5})), 1);

    const auto tables = run({"run", reduction, "--values", "[3, 1, 4]"});
    EXPECT_THAT(tables.out, HasSubstr("Input   3 1 4\nResult  8\n"));
    EXPECT_THAT(tables.out, HasSubstr("No findings."));
    EXPECT_EQ(tables.err, "");
    EXPECT_EQ(report({"run", reduction, "--values", ""}).at("result"), json::parse("[0]"));
}

TEST_F(Program, JsonKeepsEveryValue) {
    EXPECT_THAT(run({"run", reduction, "--set", "type=ulong", "--values", "18446744073709551613 1", "--json"}).out,
                HasSubstr("\"result\":[18446744073709551614]"));
    const auto floats = run({"run", reduction, "--set", "type=float", "--values", "0.5 -0 inf -inf nan", "--json"});
    EXPECT_THAT(floats.out, HasSubstr(R"([0.5,-0.0,"inf","-inf","nan"])"));
    EXPECT_EQ(json::parse(floats.out).at("result"), json({"nan"}));
}

TEST_F(Program, LongArraysAreOmittedFromJsonButNotFromOutput) {
    const auto longest = report({"run", "scan/blelloch", "--size", "2^16", "--pattern", "ones"});
    EXPECT_EQ(longest.at("result").at(65535), 65535);
    const auto longer = report({"run", "scan/blelloch", "--size", "65537", "--pattern", "ones", "--output", "out.npy"});
    EXPECT_EQ(longer.at("result"), json({{"omitted", true}, {"length", 65537}}));
    EXPECT_EQ(report({"run", reduction, "--input", "out.npy", "--set", "op=max"}).at("result"), json({65536}));
}

TEST_F(Program, ReadsAColumnAndWritesCsv) {
    writeFile(path() / "in.csv", "id;Größe\r\n1;30\r\n2;12\r\n");
    EXPECT_EQ(report({"run", reduction, "--input", "in.csv"}, 2).at("columns"), json({"id", "Größe"}));
    EXPECT_EQ(run({"run", reduction, "--input", "in.csv", "--column", "Größe", "--output", "sum.csv"}).status, 0);
    EXPECT_EQ(readFile(path() / "sum.csv", 100), "42\n");
}

TEST_F(Program, AnOutputNeverReplacesTheInput) {
    const auto table = write("in.csv", "name,value\na,1\nb,2\n");
    for (const std::string command : {"run", "export"}) {
        EXPECT_THAT(report({command, reduction, "--input", "in.csv", "-o", "./in.csv"}, 2).at("error"),
                    HasSubstr("is an input"));
    }
    EXPECT_EQ(readFile(table, 100), "name,value\na,1\nb,2\n");
}

TEST_F(Program, AnOutputReplacesNoOtherFileThatIsRead) {
    const std::map<std::string, std::string> files{
        {"k.cl", "constant int table[] = {\n#include \"table.csv\"\n};\n"
                 "kernel void k(global const int* w, global int* out) { out[0] = w[0] + table[0]; }"},
        {"table.csv", "7\n"},
        {"w.csv", "1\n"},
        {"own.csv", "2\n"},
        {"base.toml", "format = 1\nsource = 'k.cl'\ninput = { file = 'own.csv', type = 'int' }\n"
                      "buffers = { w = { file = 'w.csv' }, out = 1 }\n"},
        {"e.toml", "format = 1\ninclude = 'base.toml'\npass = { kernel = 'k', items = 1, group_size = 1 }\n"}};
    for (const auto& [name, text] : files) {
        writeFile(path() / name, text);
    }
    const auto refuses = [&](const std::vector<std::string>& arguments) {
        EXPECT_THAT(report(arguments, 2).at("error"), HasSubstr("is an input")) << arguments.back();
    };
    std::filesystem::create_symlink("base.toml", path() / "link.lanescope");
    std::filesystem::create_hard_link(path() / "k.cl", path() / "link.svg");
    refuses({"run", "e.toml", "--output", "w.csv"});
    refuses({"run", "e.toml", "--values", "3", "--output", "own.csv"});
    refuses({"run", "e.toml", "--output", "table.csv"});
    refuses({"run", "e.toml", "--save", "link.lanescope"});
    refuses({"export", "e.toml", "-o", "link.svg"});
    for (const auto& [name, text] : files) {
        EXPECT_EQ(readFile(path() / name, 1000), text);
    }

    std::filesystem::create_directory(path() / "class");
    writeFile(path() / "class/ada.cl", "// Ada's work");
    std::filesystem::create_symlink("class/ada.cl", path() / "grades.csv");
    refuses({"grade", "exercise/rotate", "class/ada.cl", "-o", "grades.csv"});
    EXPECT_EQ(readFile(path() / "class/ada.cl", 100), "// Ada's work");
}

TEST_F(Program, FindingsGiveStatusOne) {
    const auto target = simulation("data[0] = get_global_id(0); // caf\xE9");
    const auto finding = report({"check", target}, 1).at("findings").at(0);
    EXPECT_EQ(finding.at("kind"), "race");
    EXPECT_EQ(finding.at("lines"), json({2}));
    EXPECT_EQ(finding.at("buffer"), "data");
    EXPECT_GE(finding.at("count"), 1);
    EXPECT_EQ(report({"run", target}, 1).at("verified"), nullptr);
    EXPECT_THAT(run({"check", target}).out, HasSubstr("k.cl:2: race"));
}

TEST_F(Program, WhatAKernelPrintsStaysInsideTheJson) {
    const auto pass =
        report({"run", simulation(R"(if (get_global_id(0) == 2) printf("is %d\n", data[2]++);)")}).at("passes").at(0);
    EXPECT_EQ(pass.at("printed"), "is 3\n");
    EXPECT_EQ(pass.at("buffers").at("data"), json({1, 2, 4, 4}));
}

TEST_F(Program, AnIncompleteCheckGivesStatusFour) {
    EXPECT_EQ(report({"check", reduction}).at("complete"), true);
    const auto target = simulation("data[get_global_id(0)] = (int[]){1, 2}[get_global_id(0) % 2];");
    EXPECT_EQ(report({"check", target}, 4).at("complete"), false);
    EXPECT_THAT(run({"run", target}).out, HasSubstr("not everything was checked"));
}

TEST_F(Program, ASourceErrorGivesItsLine) {
    const auto target = simulation("data[0] = missing;");
    EXPECT_EQ(report({"run", target}, 2).at("diagnostics").at(0).at("line"), 2);
    EXPECT_THAT(run({"run", target}).err, HasSubstr("k.cl:2:11: error: "));
}

TEST_F(Program, AMissingExtensionGivesStatusThree) {
    const auto target = write("levels.cl", "#pragma OPENCL EXTENSION cl_khr_mipmap_image : enable\n"
                                           "kernel void k(global int* out, read_only image2d_t image) {\n"
                                           "    out[0] = get_image_num_mip_levels(image);\n}");
    EXPECT_THAT(report({"run", target}, 3).at("error").get<std::string>(), HasSubstr("lacks cl_khr_mipmap_image"));
}

TEST_F(Program, BadUsageGivesStatusTwo) {
    const std::vector<std::pair<Words, std::string>> cases{
        {{"run"}, "TARGET"},
        {{"run", "reduce/imaginary"}, "reduce/imaginary"},
        {{"run", reduction, "--colour"}, "--colour"},
        {{"run", reduction, "--sise", "4"}, "Not expected: --sise 4."},
        {{"run", reduction, "--values", "3", "1", "4"}, "in quotes"},
        {{"chek", reduction}, "no command \"chek\""},
        {{"run", reduction, "--size", "-1"}, "--size"},
        {{"run", reduction, "--size", "2^40"}, "limit"},
        {{"run", reduction, "--size", "3", "--values", "1"}, "one way"},
        {{"run", reduction, "--pattern", "plaid"}, "alternating"},
        {{"run", reduction, "--column", "2"}, "--input"},
        {{"run", reduction, "--input", "absent.csv"}, "absent.csv"},
        {{"run", reduction, "--values", "1 x"}, "line 1, column 2"},
        {{"run", reduction, "--set", "type"}, "NAME=VALUE"},
        {{"run", reduction, "--output", "sum.xlsx"}, ".npy"},
        {{"run", reduction, "--save", "kernel.cl"}, ".lanescope"},
        {{"run", "old.lanescope", "--size", "3"}, "not run again"},
    };
    for (const auto& [arguments, message] : cases) {
        EXPECT_THAT(report(arguments, 2).at("error"), HasSubstr(message));
        const auto plain = run(arguments);
        EXPECT_THAT(plain.err, HasSubstr(message));
        EXPECT_EQ(plain.out, "");
    }
    EXPECT_THAT(run({"run", "--help"}).out, HasSubstr("--values"));
}

TEST_F(Program, AnOptionBeforeTheCommandCounts) {
    EXPECT_THAT(run({"--device", "abacus", "grade", "exercise/rotate"}).err, HasSubstr("abacus"));
    EXPECT_THAT(run({"--size", "many", "bench", reduction}).err, HasSubstr("many"));
}

TEST_F(Program, TheWindowNeedsADisplayAndTakesTheSameOptions) {
    const auto window = run({reduction, "--size", "32", "--set", "op=max"});
    EXPECT_EQ(window.status, 2);
    EXPECT_THAT(window.err, HasSubstr("no display"));
    EXPECT_THAT(run({"--pattern", "plaid"}).err, HasSubstr("no pattern"));
    EXPECT_THAT(report({reduction}, 2).at("error"), HasSubstr("needs a command"));
}

TEST_F(Program, ASavedRecordingReportsTheSameWithoutOpenCl) {
    const auto original = report({"run", "scan/blelloch", "--save", "scan.lanescope"});
    EXPECT_GT(original.at("passes").at(0).at("device_us"), 0);
    EXPECT_FALSE(original.at("passes").at(0).at("traced_groups").empty());
    const auto racy =
        report({"run", simulation("data[0] = get_global_id(0); // caf\xE9"), "--save", "racy.lanescope"}, 1);
    std::filesystem::remove(path() / "k.cl");
    hideDrivers();
    EXPECT_EQ(report({"run", "scan.lanescope"}), original);
    EXPECT_EQ(report({"check", "racy.lanescope"}, 1).at("findings"), racy.at("findings"));
}

} // namespace
} // namespace lanescope
