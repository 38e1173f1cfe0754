#include "tests/support/scratch_folder.h"
#include "tests/unit/data/outcome.h"

#include <gmock/gmock.h>

namespace lanescope {
namespace {

class Shaped : public testing::Test {
protected:
    [[nodiscard]] std::string shapeOfText(std::string_view text, bool takesMatrix = true) const {
        return loadShapedInput(FileInput{m_folder.write("matrix.csv", text)},
                               {.type = ScalarType::Float, .takesMatrix = takesMatrix})
            .shape.toString();
    }

    [[nodiscard]] ShapedArray savedAndLoaded(const char* name, const ShapedArray& data, InputRules rules) const {
        saveArray(m_folder.path() / name, data.values, data.shape);
        rules.takesMatrix = true;
        return loadShapedInput(FileInput{m_folder.path() / name}, rules);
    }

    ScratchFolder m_folder;
};

TEST_F(Shaped, TextGivesRowsHoweverItIsSaved) {
    for (const char* text :
         {"1,2,3\n4,5,6\n", "\uFEFF1,2,3\r\n4,5,6\r\n\r\n", "1,5;2;3\n4;5,5;6", "1\t2\t3\n4\t5\t6",
          "# from NumPy\n1.0e+00 2 3\n4 5 6\n", "\"1\",\"2\",\"3\"\n\"4\",\"5\",\"6\"\n", "1,2,3,\n4,5,6,\n",
          "[[1, 2, 3],\n [4, 5,\n 6]]", "int a[2][3] = {{1, 2, 3}, {4, 5, 6}};"}) {
        EXPECT_EQ(shapeOfText(text), "2 × 3") << text;
    }
    EXPECT_EQ(shapeOfText("[[[1, 2], [3, 4]], [[5, 6], [7, 8]], [[1, 2], [3, 4]]]"), "3 × 2 × 2");
    for (const char* text :
         {"1\n2\n3", "1 2 3", "1 2 3\n4 5", "[[1, 2], [3], [4, 5, 6]]", "[[1, 2], 3, 4]", "[1, 2,\n3, 4]"}) {
        EXPECT_EQ(shapeOfText(text), "") << text;
    }
    EXPECT_EQ(shapeOfText("1 2 3 4\n5 6 7 8", false), "") << "a wrapped list";
    for (const char* text : {"1,,3\n4,5,6\n7,8,9", "1,2,3\n4,5,\n7,8,9", "1,2,3\n,5,6\n7,8,9", ",2,3\n4,5,6\n7,8,9"}) {
        EXPECT_THAT(outcomeOf(FileInput{m_folder.write("gap.csv", text)}, {.takesMatrix = true}),
                    testing::HasSubstr("gap.csv, line"))
            << text;
    }
    EXPECT_THROW(std::ignore = shapeOfText("1,2,3\n4,5,6", false), ColumnChoiceError);
    EXPECT_THROW(std::ignore = shapeOfText("id,a,b\n1,2,3\n4,5,6"), ColumnChoiceError);
}

TEST_F(Shaped, EachFormatKeepsValuesAndShape) {
    for (const ArrayShape& shape : {ArrayShape{{5, 7}}, ArrayShape{{5, 7}, 3}, ArrayShape{{5, 7}, 4}}) {
        for (const double brightest : {255, 65535}) {
            const InputRules rules{.generated = {0, brightest}, .channels = shape.channels};
            const ShapedArray data{loadInput(GeneratedInput{.size = shape.size()}, rules), shape};
            for (const char* name : {"a.npy", "a.png", "a.csv", "a.txt"}) {
                const ShapedArray loaded = savedAndLoaded(name, data, rules);
                EXPECT_EQ(loaded.values, data.values) << name << shape.toString();
                const bool isText = std::string_view(name) == "a.csv" || std::string_view(name) == "a.txt";
                EXPECT_EQ(loaded.shape, (isText ? ArrayShape{{5, 7 * shape.channels}} : shape)) << name;
            }
        }
    }
}

TEST_F(Shaped, APictureOfOtherNumbersIsScaled) {
    const auto levelsOf = [this](const char* numbers) {
        const ShapedArray data{loadInput(TypedInput{numbers}, {ScalarType::Float}), {{2, 2}}};
        return toText(savedAndLoaded("a.png", data, {}).values, 4, ' ');
    };
    EXPECT_EQ(levelsOf("0 0.2 1.0001 nan"), "0 51 255 0\n");
    EXPECT_EQ(levelsOf("3 99.6 200 4"), "3 100 200 4\n");
    EXPECT_EQ(levelsOf("-10 0 40 inf"), "0 51 255 255\n");
    EXPECT_THROW(saveArray(m_folder.path() / "flat.png", loadInput(TypedInput{"1 2"}, {})), InputError);
    EXPECT_FALSE(exists(m_folder.path() / "flat.png"));
}

TEST_F(Shaped, AColourImageIsGreyUnlessColourIsAskedFor) {
    const auto file = m_folder.write("a.ppm", "P3 2 1 255  32 0 0  1 2 3");
    EXPECT_EQ(outcomeOf(FileInput{file}), "11 1");
    EXPECT_EQ(outcomeOf(FileInput{file, "RGB"}), "32 0 0 1 2 3");
    EXPECT_EQ(outcomeOf(FileInput{file}, {.channels = 4}), "32 0 0 255 1 2 3 255");
    EXPECT_THROW(loadInput(FileInput{file, "rgb"}, {.maxLength = 5}), InputTooLong);
}

TEST(ShapeText, IsReadAsTyped) {
    EXPECT_EQ(parseShape("48 × 32", 1536), (ArrayShape{{48, 32}}));
    EXPECT_EQ(parseShape("?x70x3", 9660), (ArrayShape{{46, 70}, 3}));
    EXPECT_EQ(parseShape("(4, 4, 4)", 64), (ArrayShape{{4, 4, 4}}));
    for (const char* text : {"", "5 x 5", "? x 5", "? x ?", "0 x 24", "four"}) {
        EXPECT_THROW(parseShape(text, 24), InputError) << text;
    }
}

} // namespace
} // namespace lanescope
