#include "tests/support/scratch_folder.h"
#include "tests/unit/data/outcome.h"

#include <QBuffer>
#include <QImage>
#include <gmock/gmock.h>

#include <cmath>
#include <fstream>

namespace lanescope {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string npyBytes(const std::string& type, const std::string& shape, const std::string& data, bool fortran = false) {
    const auto header =
        "{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': " + shape + ", }\n";
    return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + data;
}

class BinaryFile : public testing::Test, protected ScratchFolder {
protected:
    std::string readNpy(const std::string& bytes, const InputRules& rules = {}, const std::string& column = "") {
        return outcomeOf(FileInput{write("data.NPY", bytes), column}, rules);
    }
};

TEST_F(BinaryFile, SavedArraysLoadAgain) {
    for (const auto type : scalarTypes) {
        const std::array values{Scalar::lowest(type), Scalar::highest(type), Scalar::fromDouble(type, 1.234),
                                Scalar::fromDouble(type, -0.0), Scalar::fromDouble(type, HUGE_VAL)};
        for (const auto& array : {Array::of(type, values), Array::of(type, {})}) {
            for (const auto* name : {"saved.csv", "saved.npy"}) {
                saveArray(path() / name, array);
                EXPECT_EQ(loadInput(FileInput{path() / name}, {type}), array) << nameOf(type) << ' ' << name;
            }
        }
    }
    EXPECT_THROW(saveArray(path() / "saved.xlsx", {}), InputError);
}

TEST_F(BinaryFile, WritesWhatNumPyWrites) {
    saveArray(path() / "saved.npy", loadInput(TypedInput{"1 -2"}, {ScalarType::Short}));
    auto header = "\x93NUMPY\1\0v\0{'descr': '<i2', 'fortran_order': False, 'shape': (2,), }"s;
    header.resize(127, ' ');
    EXPECT_EQ(readFile(path() / "saved.npy", 1000), header + "\n\1\0\xFE\xFF"s);
}

TEST_F(BinaryFile, ReadsEveryNpyLayout) {
    EXPECT_EQ(readNpy(npyBytes(">i2", "(2,)", "\1\0\xFF\xFE"s)), "256 -2");
    EXPECT_EQ(readNpy(npyBytes("|b1", "()", "\1")), "1");
    EXPECT_EQ(readNpy(npyBytes("<c8", "(1,)", "\0\0\x80\x3F\0\0\0\xC0"s)), "1 -2");
    EXPECT_EQ(readNpy(npyBytes("|u1", "(2, 3)", "\1\2\3\4\5\6")), "1 2 3 4 5 6");
    EXPECT_EQ(readNpy(npyBytes("|u1", "(2, 3)", "\1\4\2\5\3\6", true)), "1 2 3 4 5 6");
    EXPECT_EQ(readNpy(npyBytes("|u1", "(2, 3)", "\1\2\3\4\5\6"), {}, "2"), "2 5");
}

TEST_F(BinaryFile, RefusesBadNpyFiles) {
    EXPECT_THAT(readNpy(npyBytes("|u1", "(2,)", "\1\xC8"), {ScalarType::Char}),
                HasSubstr("index 1: \"200\" does not fit"));
    EXPECT_THAT(readNpy(npyBytes("<f4", "(1,)", "\0\0\0\x3F"s)), HasSubstr("\"0.5\" is not a whole number"));
    EXPECT_THAT(readNpy(npyBytes("|u1", "(1,)", "\x10"), {.allowed = ValueRange{0, 15}}), HasSubstr("outside 0 to 15"));
    EXPECT_THAT(readNpy(npyBytes("<i4", "(500000000,)", "\1")), HasSubstr("cut short"));
    EXPECT_THAT(readNpy(npyBytes("<i4", "(4294967296, 4294967296)", "")), HasSubstr("limit"));
    EXPECT_THAT(readNpy(npyBytes("|u1", "(1,)", "\1\2")), HasSubstr("more than its header"));
    EXPECT_THAT(readNpy(npyBytes("|O", "(1,)", "")), HasSubstr("type \"|O\""));
    EXPECT_THAT(readNpy("1 2 3"), HasSubstr("not a NumPy"));
}

TEST_F(BinaryFile, ReadsGreyLevels) {
    const auto grey = write("grey.pgm", "P5 3 2 255\n\0\1\x7F\x80\xFE\xFF"s);
    EXPECT_EQ(outcomeOf(FileInput{grey}), "0 1 127 128 254 255");
    EXPECT_THAT(outcomeOf(FileInput{grey}, {ScalarType::Char}), HasSubstr("row 2, column 1: \"128\" does not fit"));
    EXPECT_EQ(outcomeOf(FileInput{write("colour.ppm", "P3 2 1 255\n9 9 9 0 200 0\n")}), "9 100");
    EXPECT_THAT(outcomeOf(FileInput{write("huge.pgm", "P5 30000 30000 255\n1")}), HasSubstr("limit"));
    EXPECT_THAT(outcomeOf(FileInput{write("words.png", "words")}), HasSubstr("as an image"));
}

TEST_F(BinaryFile, ImagesKeepTheirPixelValues) {
    EXPECT_EQ(outcomeOf(FileInput{write("deep.pgm", "P5 3 1 1023\n\0\1\0\x0A\3\xE8"s)}), "1 10 1000");
    EXPECT_EQ(outcomeOf(FileInput{write("shallow.pgm", "P2\r\n# made by hand\r\n3 1\r\n15\r\n0 7 15")}), "0 7 15");
    EXPECT_EQ(outcomeOf(FileInput{write("windows.pgm", "P5\r\n2 1\r\n255\r\nAB")}), "65 66");
    EXPECT_EQ(outcomeOf(FileInput{write("mac.pgm", "P5\r2 1\r255\r\nB")}), "10 66");
    EXPECT_THAT(outcomeOf(FileInput{write("text.pgm", "P5\r\n2 1\r\n255\r\n\r\nB")}), HasSubstr("written as text"));
    EXPECT_THAT(outcomeOf(FileInput{write("over.pgm", "P2 1 1 15 16")}), HasSubstr("above its maximum"));

    QImage indexed(2, 1, QImage::Format_Indexed8);
    indexed.setColorTable({qRgba(7, 7, 7, 0), qRgba(200, 200, 200, 3)});
    indexed.setPixel(0, 0, 0);
    indexed.setPixel(1, 0, 1);
    for (const QImage& image : {indexed, indexed.convertToFormat(QImage::Format_ARGB32)}) {
        ASSERT_TRUE(image.save((path() / "clear.png").c_str()));
        EXPECT_EQ(outcomeOf(FileInput{path() / "clear.png"}), "7 200");
    }
}

TEST_F(BinaryFile, RefusesAnImageThatIsCutShort) {
    QImage image(32, 32, QImage::Format_RGB32);
    for (int pixel = 0; pixel < 32 * 32; ++pixel) {
        image.setPixel(pixel % 32, pixel / 32, qRgb(pixel * 37, pixel * 11, pixel));
    }
    for (const std::string format : {"jpg", "bmp", "png", "ppm"}) {
        QBuffer buffer;
        ASSERT_TRUE(image.save(&buffer, format.c_str())) << format;
        const auto bytes = buffer.data().toStdString();
        EXPECT_EQ(loadInput(FileInput{write("whole." + format, bytes + "trailer")}, {}).size(), 32 * 32) << format;
        EXPECT_THROW(loadInput(FileInput{write("cut." + format, bytes.substr(0, bytes.size() - 60))}, {}), InputError)
            << format;
    }
}

TEST_F(BinaryFile, DamagedNpyGivesNumbersOrAnInputError) {
    const auto file = path() / "fuzzed.npy";
    const auto load = [&](const std::string& bytes, int round) {
        std::filesystem::remove(file);
        std::ofstream(file) << bytes;
        return loadInput(FileInput{file, round % 2 == 0 ? "" : "2"}, {});
    };
    expectNumbersOrRefusals(2000, {npyBytes(">i2", "(3, 4)", std::string(24, '\1'), true)}, load);
}

} // namespace
} // namespace lanescope
