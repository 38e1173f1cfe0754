// The lecture file, and what needs no run.
#include "core/lecture/alignment.h"
#include "core/lecture/lecture.h"
#include "tests/support/scratch_folder.h"
#include "ui/model/own_files.h"

#include <gmock/gmock.h>

#include <random>

namespace lanescope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class LectureFile : public testing::Test, protected ScratchFolder {
protected:
    [[nodiscard]] std::string refusalOf(const std::string& stop) const {
        try {
            openLecture(write("talk.toml", "format = 1\n[[stop]]\n" + stop));
        } catch (const InputError& error) {
            return error.what();
        }
        return "accepted";
    }
};

TEST_F(LectureFile, WhatIsSavedReadsBackTheSame) {
    const std::filesystem::path kernel = write("my \"own\".cl", "");
    const std::filesystem::path data = write("123", "1 2");
    const Settings settings{.parameters = {{"op", "max"}, {"group_size", "8"}, {"options", ""}},
                            .input = TypedInput{"1 2\n3 4", {{2, 2}}},
                            .buffers = {{"B", FileInput{data, "2"}}, {"C", FileInput{data}}},
                            .expected = {{"", {data}}, {"C", {{}, "plainly"}}},
                            .schedule = Schedule::Lockstep};
    const Lecture lecture{
        path() / "talk.toml",
        "# 1 \"Sums\" \\ é",
        {{.title = "2027", .note = "One\n\n- `two` # three"},
         {.runs = {{kernel, settings},
                   {"reduce/strided", {.input = GeneratedInput{Pattern::Ramp, 0, UINT64_MAX}}, "gpu"}},
          .from = {.statement = "42"},
          .to = {2, "a[i] = \"b\"", 3},
          .predict = StepName(),
          .listing = false,
          .overlay = CostOverlay::None,
          .warpWidth = 4,
          .bankCount = 8,
          .picture = "grid",
          .unfolded = true,
          .everyStatement = true},
         {.runs = {{"scan/blelloch"}}, .from = {.number = 0}, .to = {.pass = 1}, .predict = StepName{.number = 2}},
         {.runs = {{"scan/blelloch"}}, .chart = "ladder"}}};
    EXPECT_TRUE(saveLecture(lecture) == lecture) << readFile(lecture.id, 1 << 20);
    EXPECT_TRUE(isLecture(lecture.id));
}

TEST_F(LectureFile, SavingKeepsCommentsAndARefusalKeepsTheFile) {
    Lecture lecture = openLecture(write("talk.toml", "format = 1\n[[stop]]\ntitle = 'Hello' # say it slowly\n"));
    EXPECT_EQ(lecture.title, "talk");
    lecture.stops.push_back({.runs = {{"reduce/strided"}}});
    saveLecture(lecture);
    const std::string saved = readFile(lecture.id, 1 << 20);
    EXPECT_THAT(saved, HasSubstr("# say it slowly"));

    const ScratchFolder elsewhere;
    lecture.stops.push_back({.runs = {{elsewhere.write("far.cl", "")}}});
    EXPECT_THROW(saveLecture(lecture), InputError);
    EXPECT_EQ(readFile(lecture.id, 1 << 20), saved);
}

TEST_F(LectureFile, AMistakeIsNamedWithItsLine) {
    const std::string run = "run = 'reduce/strided'\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"run = 'reduce/strode'", "talk.toml:3: \"reduce/strode\" is not a lesson"},
        {"run = '../up.cl'", "talk.toml:3: \"../up.cl\" is outside the lecture's folder"},
        {"run = 'absent.cl'", "talk.toml:3: There is no file"},
        {"note = 'Only this'", "The key title is missing"},
        {"title = 'A'\nfrom = 2", "talk.toml:4: \"from\" is not a key of a stop without a run"},
        {run + "overlay = 'bank'", "talk.toml:4: An overlay is one of none, warps"},
        {run + "chart = 'pie'", "talk.toml:4: chart is one of"},
        {run + "chart = 'ladder'\nfrom = 1", "only one of: chart, from"},
        {run + "from = -1", "talk.toml:4: A step takes a whole number"},
        {run + "from = true", "talk.toml:4: A step is"},
        {run + "to = { turn = 2 }", "talk.toml:4: A turn counts"},
        {run + "values = [1]\nsize = 4", "only one of: values, file, size"},
        {run + "warp = 0", "talk.toml:4: warp takes a whole number from 1 to 64"},
        {run + "predikt = true", "talk.toml:4: \"predikt\" is not a key"}};
    for (const auto& [stop, message] : cases) {
        EXPECT_THAT(refusalOf(stop), HasSubstr(message));
    }
}

TEST_F(LectureFile, TheOwnFolderListsWhatCanBeOpenedAndNotItsParts) {
    std::filesystem::create_directory(path() / "week 2");
    for (const char* name : {"sum.cl", "bare.cl", "week 2/late.cl", "numbers.csv", "host.c"}) {
        std::ignore = write(name, "");
    }
    std::ignore = write("sum.toml", "format = 1\ntitle = \"My sum\"\nsource = \"sum.cl\"\n[[pass]]\nkernel = \"k\"\n");
    std::ignore = write("talk.toml", "format = 1\ntitle = \"Week 1\"\n[[stop]]\nrun = \"bare.cl\"\n");
    std::vector<std::string> titles;
    for (const Experiment& entry : listOwnFiles({{path() / "gone.cl", path() / "week 2/late.cl"}, path()})) {
        titles.push_back(entry.family + ": " + entry.title);
    }
    EXPECT_THAT(titles, ElementsAre("Recent files: late.cl – week 2", "Your lessons: bare.cl", "Your lessons: My sum",
                                    "Your lessons: Week 1 (lecture)", "Your lessons: week 2 › late.cl"));
}

TEST(Aligning, EveryEntryStandsOnceAndInOrderAndWhatWasKeptFacesItself) {
    std::mt19937 dice(1);
    for (int round = 0; round < 200; ++round) {
        std::array<std::vector<std::string>, 2> lists;
        std::size_t common = 0;
        for (int entry = 0; entry < 12; ++entry) {
            const auto fate = dice() % 3;
            common += fate == 2 ? 1 : 0;
            for (std::size_t side = 0; side < 2; ++side) {
                if (fate == side || fate == 2) {
                    lists.at(side).push_back(std::to_string(entry));
                }
            }
        }
        std::array<std::size_t, 2> next{};
        std::size_t equal = 0;
        for (const Pairing& pair : alignLists(lists[0], lists[1])) {
            for (std::size_t side = 0; side < 2; ++side) {
                EXPECT_EQ(pair.at(side).value_or(next.at(side)), next.at(side));
                next.at(side) += pair.at(side) ? 1 : 0;
            }
            equal += pair[0] && pair[1] && lists[0][*pair[0]] == lists[1][*pair[1]] ? 1 : 0;
        }
        EXPECT_THAT(next, ElementsAre(lists[0].size(), lists[1].size()));
        EXPECT_EQ(equal, common);
    }
}

} // namespace
} // namespace lanescope
