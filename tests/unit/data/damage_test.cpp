// Damaged files that have a shape.
#include "tests/support/scratch_folder.h"
#include "tests/unit/data/outcome.h"

#include <QBuffer>
#include <QImage>

#include <fstream>

namespace lanescope {
namespace {

using namespace std::string_literals;

class DamagedData : public testing::Test, protected ScratchFolder {
protected:
    /// Whatever is read must fill its shape, since pictures index it by that.
    void load(const std::string& name, const std::string& bytes, int round) {
        std::filesystem::remove(path() / name);
        std::ofstream(path() / name) << bytes;
        const std::array<std::size_t, 3> channels{1, 3, 4};
        const InputRules rules{.type = ScalarType::Float,
                               .maxLength = 1 << 16,
                               .channels = name == "a.png" ? channels.at(round / 8 % channels.size()) : 1,
                               .takesMatrix = true};
        const auto [values, shape] = loadShapedInput(FileInput{path() / name}, rules);
        EXPECT_LE(values.size(), rules.maxLength);
        EXPECT_LE(shape.extents.size(), ArrayShape::mostExtents);
        EXPECT_TRUE(!shape.isKnown() || shape.size() == values.size()) << shape.toString() << " of " << values.size();
    }

    void tryDamaged(const std::string& name, int rounds, const std::vector<std::string>& samples) {
        expectUsedOrRefused(
            rounds, samples, miswritten, [&](const std::string& bytes, int round) { load(name, bytes, round); }, name);
    }

    [[nodiscard]] std::string npyOf(const ArrayShape& shape) const {
        saveArray(path() / "sound.npy", Array::filled({ScalarType::UChar, 200}, shape.size()), shape);
        return readFile(path() / "sound.npy", 1 << 20);
    }
};

std::string encodedImage(QImage::Format depth, const char* format) {
    QImage image(5, 3, QImage::Format_ARGB32);
    for (int pixel = 0; pixel < 15; ++pixel) {
        image.setPixel(pixel % 5, pixel / 5, qRgba(pixel * 37, pixel * 11, pixel, 255 - pixel));
    }
    QBuffer buffer;
    EXPECT_TRUE(image.convertToFormat(depth).save(&buffer, format)) << format;
    return buffer.data().toStdString();
}

TEST_F(DamagedData, AnImageFillsItsShapeOrIsRefused) {
    // An image is known by its contents, whatever its name ends in.
    tryDamaged("a.png", 1600,
               {encodedImage(QImage::Format_Indexed8, "png"), encodedImage(QImage::Format_RGBA64, "png"),
                encodedImage(QImage::Format_RGB32, "jpg"), encodedImage(QImage::Format_RGB32, "bmp"),
                encodedImage(QImage::Format_Mono, "bmp"), "P2\n# grey\n3 2\n15\n0 7 15\n1 2 3\n",
                "P6 1 2 1023\n\1a\2b\3c\1d\2e\3f",
                "GIF89a\2\0\2\0\x80\0\0\0\0\0\xFF\xFF\xFF,\0\0\0\0\2\0\2\0\0\2\3\x44\2\5\0;"s});
}

TEST_F(DamagedData, AnArrayFillsItsShapeOrIsRefused) {
    std::string byColumns = npyOf({{2, 3, 2}});
    byColumns.replace(byColumns.find("False"), 5, "True ");
    tryDamaged("a.npy", 1500, {npyOf({{3, 2}}), npyOf({{5, 2}, 3}), npyOf({{2, 1, 2}, 4}), byColumns});
}

TEST_F(DamagedData, ATableFillsItsShapeOrIsRefused) {
    tryDamaged("a.csv", 1500,
               {"1,2,3\n4,5,6\n7,8,9\n", "1,5;2\r\n3;4,25\r\n", "1 2 3\n4 5 6\n\n7 8 9\n1 2 3\n",
                "[[1, 2],\n [3, 4]]\n", "\"1\"\t\"2\"\n\"3\"\t\"4\"\n"});
}

TEST(DamagedShape, MakesTheLengthOrIsRefused) {
    expectUsedOrRefused(1000, {"6 x 8", "(2, ?, 4)", "2 × 2 × 4 × 3"}, miswritten,
                        [](const std::string& text, int) { EXPECT_EQ(parseShape(text, 48).size(), 48) << text; });
}

} // namespace
} // namespace lanescope
