#include "tests/support/scratch_folder.h"
#include "tests/unit/data/outcome.h"

#include <gmock/gmock.h>

namespace lanescope {
namespace {

using namespace std::string_view_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class TextFile : public testing::Test {
protected:
    std::string read(std::string_view text, const std::string& column = "", ScalarType type = ScalarType::Double) {
        return outcomeOf(FileInput{m_folder.write("data.csv", text), column}, {type});
    }

    std::vector<std::string> columns(std::string_view text) { return columnsOf(m_folder.write("data.csv", text)); }

private:
    ScratchFolder m_folder;
};

constexpr std::array cleanSpellings{
    "3 -1 4"sv,
    "3,-1,4"sv,
    "3, -1, 4,"sv,
    "3;-1;4"sv,
    "3\t-1\t4\n"sv,
    "3\n-1\n4"sv,
    "3\r\n-1\r\n4\r\n"sv,
    "3\r-1\r4"sv,
    "\n\n3\n\n  \n-1\n4\n\n"sv,
    "3,\n-1,\n4"sv,
    "3 -1\n4"sv,
    "3\n-1 4"sv,
    "\"3\",\"-1\",\"4\""sv,
    "\"3\"\n\"-1\"\n\"4\""sv,
    "\xEF\xBB\xBF"
    "3\n-1\n4"sv,
    "\xFF\xFE"
    "3\0 \0-\0"
    "1\0 \0"
    "4\0"sv,
    "3\n\u22121\n4\u00A0"sv,
    "3.0 -1e0 +4"sv,
    "\uFF13\n\uFF0D\uFF11\n4"sv,
    "day,value\n2 Jan 2024,3\n3 Jan 2024,-1\n4 Jan 2024,4"sv,
    "#version,2\nname,value\na,3\n# b,7\n\"#c\",-1\nd,4"sv,
    "name,value\na,3\nb,-1\n\"c\nd\",4"sv,
    "name,value\n\"a\nb\",3\n\"c\nd\",-1\n\"e\nf\",4"sv,
    "[3, -1, 4]"sv,
    "[ 3 -1\n  4]"sv,
    "[[3], [-1], [4]]"sv,
    "(3, -1, 4)"sv,
    "x <- 0\nvalue\n3\n-1\n4"sv,
    "['3', '-1', '4']"sv,
    "const float a[3] = {\n  3.0f, // first\n  -1.0f, 4.0f,\n};"sv,
    "array([ 3, -1,  4], dtype=int32)"sv,
    "value\n3\n-1\n4"sv,
    "Week 3 results, 2024\n\nvalue\n3\n-1\n4"sv,
    "My numbers\n3, -1, 4"sv,
    "Week 3\n\n3\n-1\n4"sv,
    "[1]  3 -1  4"sv,
    " [9]  3 -1\n[11]  4\n"sv,
    "[3] [-1] [4]"sv,
    "# a comment\n3\n-1\n# another\n4"sv,
    "name,value\nann,3\n\"bo, \"\"b\"\"\nb\",-1\n,,\n5\" pipe,4"sv,
    "name,value\nann of the north\0,3\nbo,-1\ncy,4"sv,
    "sep=;\nTitle;;\nname;value;\n;(kg);\nann;3,0;\nbo;-1;\ncy;4;"sv,
    "date,value\n2024-01-02,3\n2024-01-03,-1\n2024-01-04,4"sv,
    "name  value\nann   3\nbo   -1\ncy    4"sv,
    "| name | value |\n|---|---|\n| a | 3 |\n| b | -1 |\n| c | 4 |"sv,
    ",3\n,-1\n,4"sv,
    "\tvalue\n\t3\n\t-1\n\t4"sv,
    "3;\n-1;\n4;"sv,
    "value,\n3,\n-1,\n4,"sv,
};

TEST_F(TextFile, EverySpellingGivesTheSameNumbers) {
    for (const auto text : cleanSpellings) {
        EXPECT_EQ(read(text, "", ScalarType::Int), "3 -1 4") << text;
        EXPECT_EQ(read(text), "3 -1 4") << text;
        EXPECT_THAT(columns(text), testing::IsEmpty()) << text;
        EXPECT_EQ(outcomeOf(TypedInput{std::string(text)}), "3 -1 4") << text;
    }
}

TEST_F(TextFile, ReadsDecimalCommasAndThousandsMarks) {
    EXPECT_EQ(read("1,5;2;3,25"), "1.5 2 3.25");
    EXPECT_EQ(read("1,5 2 3,25"), "1.5 2 3.25");
    EXPECT_EQ(read("1,5\n2\n3,25"), "1.5 2 3.25");
    EXPECT_EQ(read("Wert\n1,5\n2,5"), "1.5 2.5");
    EXPECT_EQ(read("Wert\n1,5\n2,5", "wert"), "1.5 2.5");
    EXPECT_EQ(read("\"1,5\"\n\"2,5\""), "1.5 2.5");
    EXPECT_EQ(read("a;b\nx;1.234,5\ny;2.000"), "1234.5 2000");
    EXPECT_EQ(read("a;b\nx;1,234\ny;2,500"), "1.234 2.5");
    EXPECT_EQ(read("a,b\nx,\"1,234.5\"\ny,\"2,000\""), "1234.5 2000");
    EXPECT_EQ(read("a,b\nx,\"1,234\"\ny,56", "", ScalarType::Int), "1234 56");
    EXPECT_EQ(read("size\n1 234\n12\u202F345\n1'000'000"), "1234 12345 1000000");
    EXPECT_EQ(read("100,200,300"), "100 200 300");
    EXPECT_EQ(read("1.234\n2.345"), "1.234 2.345");
}

TEST_F(TextFile, NeverGuessesAnAmbiguousNumber) {
    EXPECT_THAT(read("a;b\nx;7\ny;1.234"), HasSubstr("line 3, column 2: \"1.234\" could be 1.234 or 1234"));
    EXPECT_THAT(read("1,000 2,500"), HasSubstr("could be 1000 or 1.000"));
    EXPECT_THAT(read("1,000, 2,500"), HasSubstr("could be"));
    EXPECT_THAT(read("1,5\n2,5"), HasSubstr("decimal comma"));
    EXPECT_THAT(outcomeOf(TypedInput{"1,5\n2,5"}), HasSubstr("decimal comma"));
    EXPECT_THAT(columns("1,5\n2,5"), ElementsAre("1", "2", "all", "lines"));
    EXPECT_EQ(read("1,5\n2,5", "lines"), "1.5 2.5");
    EXPECT_EQ(read("1,5\n2,5", "all"), "1 5 2 5");
    EXPECT_EQ(read("1,5\n2,5", "1"), "1 2");
}

TEST_F(TextFile, ChoosesAColumn) {
    constexpr auto table = "Results\n\nid,name,Mass (kg),id\n1,ann,3.5,7\n2,bo,4,8\n";
    EXPECT_THAT(columns(table), ElementsAre("1", "Mass (kg)", "4"));
    EXPECT_THAT(read(table), HasSubstr("Choose a column: 1, Mass (kg), 4."));
    EXPECT_EQ(read(table, " mass (KG)"), "3.5 4");
    EXPECT_EQ(read(table, "4"), "7 8");
    EXPECT_THAT(read(table, "id"), HasSubstr("several columns called"));
    EXPECT_THAT(read(table, "5"), HasSubstr("has no column \"5\""));
    EXPECT_THAT(read(table, "name"), HasSubstr("line 4, column 2: \"ann\" is not a number"));
    EXPECT_EQ(read("Rows,2\n\nname,value\na,3\nb,4", "value"), "3 4");
    EXPECT_EQ(read("city,2023,2024\na,1,2\nb,3,4", "2024"), "2 4");
    EXPECT_EQ(read("Sales\ncity,2023,2024\na,1,2\nb,3,4", "2"), "1 3");
    EXPECT_EQ(read("id,2023,2024\n1,1,2\n2,3,4", "3"), "2 4");
    EXPECT_EQ(read(",0\n0,5\n1,6", "2"), "5 6");
    EXPECT_EQ(read("#,value\n1,5\n2,6", "value"), "5 6");
    EXPECT_EQ(read("1 2 3 4\n5 6 7 8"), "1 2 3 4 5 6 7 8");
    EXPECT_EQ(read("1 2 3 4\n5 6 7 8", "2"), "2 6");
    EXPECT_EQ(outcomeOf(TypedInput{"1 2\n3 4"}), "1 2 3 4");
}

TEST_F(TextFile, AHeaderWithANumberInItIsChosenByName) {
    EXPECT_THAT(columns("Week 3\n4\n5"), ElementsAre("Week 3"));
    EXPECT_EQ(read("Week 3\n4\n5", "Week 3"), "4 5");
    EXPECT_EQ(read("region,2023\nnorth,1\nsouth,3", "2023"), "1 3");
    EXPECT_EQ(read("name,born\nann,2001\nbo,3"), "2001 3");
    EXPECT_EQ(read("ann,2001\nbo,1999"), "2001 1999");
    EXPECT_EQ(read("Quiz 1,Quiz 2\n4,5\n6,7", "2"), "5 7");
    EXPECT_THAT(outcomeOf(TypedInput{"about 3\n4\n5"}), HasSubstr("could be a header or a value"));
}

TEST_F(TextFile, NeverSkipsACell) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {"1\n2\nabc\n4", "line 3, column 1: \"abc\" is not a number"},
        {"1O\n2\n3", "line 1, column 1"},
        {"#N/A\n2\n3", "line 1, column 1"},
        {"value\nabc\n2\n3", "line 2, column 1"},
        {"value\n\"\"\n2\n3", "line 2, column 1: a number is missing"},
        {"1\n\"\"\n3", "line 2, column 1: a number is missing"},
        {"1 2 x 4", "line 1, column 3"},
        {"x 2 3", "line 1, column 1"},
        {"1,2,,4", "line 1, column 3: a number is missing"},
        {"a,b\nx,1\ny,\nz,3", "line 3, column 2: a number is missing"},
        {"a,b\nx,oops\ny,2\nz,3", "line 2, column 2"},
        {"a,b\nx,1\ny,2,5\nz,3", "line 3, column 3: the row has 3 cells"},
        {"a,b\nx,1\n\"y,2\nz,3", "line 3, column 1: a quotation mark"},
        {"a,b\nx,1\ny,2\nTotal,3", "line 4, column 1: the last row looks like a summary"},
        {"a;b\nx;1\ny;2\nz;4,5\nYhteensä;7,5", "line 5, column 1: the last row looks like a summary"},
        {"order,amount\n#1001,3\nA7,5", "line 2, column 1: \"#1001\" could start a row or a comment"},
        {"red,1\nblue,2\n#ff0000,3", "line 3, column 1: \"#ff0000\" could start"},
        {"a;b\nx;1\ny;1\xA0"
         "234,5",
         "The file is not UTF-8"},
        {"(5)\n3", "line 1, column 1"},
        {"[1, 2, ..., 9]", "line 1, column 3"},
        {"[1, 2", "never closed"},
        {"region,2023\nnorth,1\nsouth,3", "line 1, column 2: \"2023\" could be a header or a value"},
        {"     [,1] [,2]\n[1,]    5    6", "\"5\" stands outside the brackets"},
        {"about 3\n4\n5", "line 1, column 1: \"about 3\" could be a header or a value"},
        {"ann,about 3\nbo,4\ncy,5", "line 1, column 2: \"about 3\" could be"},
        {"value\n", "no numbers"},
        {"PK\3\4\0\0"sv, "is not text"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_THAT(read(text), HasSubstr(message)) << text;
    }
}

TEST_F(TextFile, TellsASummaryFromData) {
    EXPECT_THAT(read("day,amount\n1,5\n2,7\n3,9\n,21", "amount"), HasSubstr("line 5, column 1: the last row looks"));
    EXPECT_EQ(read("day,amount\n1,5\n2,7\n3,9\n4,21", "amount"), "5 7 9 21");
    EXPECT_EQ(read("a,1\nb,2\nc,3"), "1 2 3");
    EXPECT_EQ(read("a,1\nb,inf\nc,3\nd,5", "", ScalarType::Float), "1 inf 3 5");
    EXPECT_EQ(read("a,0\nb,1\nc,0\nd,1"), "0 1 0 1");
    EXPECT_EQ(read("1\n2\n3\n6"), "1 2 3 6");
}

TEST_F(TextFile, HoldsValuesToTheRules) {
    EXPECT_THAT(read("1 2\n3 300 5", "", ScalarType::UChar), HasSubstr("line 2, column 2: \"300\" does not fit uchar"));
    EXPECT_EQ(outcomeOf(TypedInput{"1 16"}, {.allowed = ValueRange{0, 15}, .whyAllowed = "There are 16 bins."}),
              "The input, line 1, column 2: \"16\" is outside 0 to 15. There are 16 bins.");
    EXPECT_EQ(outcomeOf(TypedInput{"1 2"}, {.maxLength = 2}), "1 2");
    EXPECT_THROW(loadInput(TypedInput{"1 2 3"}, {.maxLength = 2}), InputTooLong);
    EXPECT_EQ(read(" \n"), "");
}

TEST_F(TextFile, ReadsFarPastTheSample) {
    const auto values = loadInput(GeneratedInput{.size = 300000}, {});
    for (const char separator : {'\n', ',', ' ', ';', '\t'}) {
        auto text = toText(values);
        std::ranges::replace(text, '\n', separator);
        EXPECT_EQ(loadInput(TypedInput{"A title\n" + text}, {}), values) << separator;
    }
    EXPECT_THAT(read(toText(values) + "1 2\n"), HasSubstr("line 300001, column 1"));
}

TEST_F(TextFile, ATableOfSeveralMegabytesReadsAsAShortOneDoes) {
    const std::string padding(500, 'x');
    std::string plain = "name,value\r\n";
    // Wherever this one is cut, it is probably inside a cell whose lines look like rows.
    std::string quoted = plain;
    std::string expected;
    for (int row = 0; row < 6000; ++row) {
        plain += padding + "," + std::to_string(row) + "\r\n";
        quoted += "\"" + padding + ",1\r\na,2\r\nb\"," + std::to_string(row) + "\r\n";
        expected += (row > 0 ? " " : "") + std::to_string(row);
    }
    EXPECT_EQ(read(plain, "value"), expected);
    EXPECT_EQ(read(quoted, "value"), expected);
    EXPECT_THAT(read(plain + "a,b\r\na,1", "value"), HasSubstr("line 6002, column 2"));
    EXPECT_THAT(read(plain + "Total,1" + std::string(2U << 20U, '\n'), "value"), HasSubstr("line 6002, column 1"));
    EXPECT_THROW(loadInput(TypedInput{plain}, {.maxLength = 5999}), InputTooLong);
}

TEST(TextFuzz, DamagedTextGivesNumbersOrAnInputError) {
    const auto load = [](const std::string& text, int round) {
        return loadInput(TypedInput{text}, {scalarTypes.at(round / cleanSpellings.size() % scalarTypes.size())});
    };
    expectNumbersOrRefusals(20000, std::vector<std::string>(cleanSpellings.begin(), cleanSpellings.end()), load);
}

} // namespace
} // namespace lanescope
