#include "core/experiment/authoring.h"
#include "core/experiment/slips/slips.h"
#include "tests/unit/experiment/workbench.h"

#include <sstream>

namespace lanescope {
namespace {

std::vector<Experiment> lessonsWithTwins() {
    auto lessons = catalogue();
    for (const auto& lesson : catalogue()) {
        if (lesson.isPitfall) {
            lessons.push_back(openExperiment(lesson.twin));
        }
    }
    return lessons;
}

TEST(LessonFiles, KernelsFitAProjector) {
    for (const auto& lesson : lessonsWithTwins()) {
        for (const auto& source : lesson.sources) {
            std::istringstream lines(source.text);
            for (std::string line; std::getline(lines, line);) {
                EXPECT_LE(line.size(), 60U) << source.name << ": " << line;
            }
        }
    }
}

TEST(LessonFiles, EachIsExplainedAndPointsOnlyToLessonsThatExist) {
    const auto manual = readFile(LANESCOPE_DOCS "/lessons.md", 1U << 20U);
    for (const auto& lesson : lessonsWithTwins()) {
        const auto& text = lesson.explanation;
        EXPECT_FALSE(text.empty()) << lesson.id;
        EXPECT_TRUE(!lesson.twin.empty() || manual.find("`" + lesson.id + "`") != std::string::npos) << lesson.id;
        for (auto link = text.find("]("); link != std::string::npos; link = text.find("](", link + 1)) {
            EXPECT_NO_THROW(openExperiment(text.substr(link + 2, text.find(')', link) - link - 2))) << lesson.id;
        }
    }
}

TEST(LessonFiles, EachCaptionFindsItsStatementInSomeLesson) {
    std::map<std::string, bool> found;
    for (const auto& lesson : lessonsWithTwins()) {
        std::string code;
        for (const auto& source : lesson.sources) {
            std::istringstream words(source.text);
            for (std::string word; words >> word;) {
                code += word + " ";
            }
        }
        for (const auto& caption : lesson.definition->captions) {
            found[caption.statement + " → " + caption.text] |= code.find(caption.statement) != std::string::npos;
        }
    }
    for (const auto& [caption, isFound] : found) {
        EXPECT_TRUE(isFound) << caption;
    }
}

TEST(LessonFiles, ASavedCopySaysTheSame) {
    for (const auto& lesson : lessonsWithTwins()) {
        const ScratchFolder folder;
        const auto copy = saveExperiment(lesson, folder.path() / "copy.toml");
        auto expected = *lesson.definition;
        for (std::size_t index = 0; index < expected.sources.size(); ++index) {
            expected.sources[index].file = copy.sources.at(index).name;
            EXPECT_EQ(copy.sources[index].text, lesson.sources[index].text);
        }
        spec::dropIdleCaptions(expected, lesson.sources);
        EXPECT_TRUE(*copy.definition == expected) << lesson.id;
    }
}

TEST(LessonFiles, OnlyLessonsOpenByAnId) {
    for (const auto* id :
         {"reduce/fastest", "common/numbers", "reduce/../scan/blelloch", "reduce/levels", "reduce", ""}) {
        EXPECT_THROW(openExperiment(id), InputError) << id;
    }
}

TEST(LessonFiles, OnlyASoundLessonAsShippedMayRunWithoutGuards) {
    const Experiment lesson = openExperiment("compact/atomic");
    EXPECT_TRUE(isKnownSafe(lesson, {}));
    EXPECT_FALSE(isKnownSafe(lesson, {{{"keep", "x > 3 / x"}}}));
    Experiment edited = lesson;
    edited.sources.back().text += "\n";
    EXPECT_FALSE(isKnownSafe(edited, {}));
    Experiment usersOwn = lesson;
    usersOwn.origin = Origin::Experiment;
    EXPECT_FALSE(isKnownSafe(usersOwn, {}));
    EXPECT_FALSE(isKnownSafe(openExperiment("pitfall/unguarded-tail"), {}));
    EXPECT_FALSE(isKnownSafe(openExperiment("exercise/guarded-map"), {}));
}

} // namespace
} // namespace lanescope
