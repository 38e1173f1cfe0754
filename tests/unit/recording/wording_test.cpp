#include "core/recording/caption_template.h"
#include "core/recording/wording.h"

#include <gtest/gtest.h>

#include <map>

namespace lanescope {
namespace {

std::string listed(const std::vector<std::uint64_t>& numbers) {
    return listNumbers(numbers);
}

TEST(Wording, ListsNumbersInFewWords) {
    EXPECT_EQ(listed({3}), "3");
    EXPECT_EQ(listed({0, 1, 2, 3, 4, 5}), "0–5");
    EXPECT_EQ(listed({0, 2, 4, 6}), "0, 2, 4 and 6");
    EXPECT_EQ(listed({1, 3, 5, 7, 9}), "1, 3, …, 9");
    EXPECT_EQ(listed({0, 1, 4, 5, 9, 12, 13, 20}), "0–1, 4–5, 9 and 3 more");
}

TEST(Wording, NamesCellsAsTheProgramWould) {
    const Object tile{.name = "tile", .kind = Object::Kind::Declared, .extents = {2, 4}};
    EXPECT_EQ(nameCell(tile, 24, 4), "tile[1][2]");
    EXPECT_EQ(nameCell(tile, -4, 4), "tile[-1][3]");
    EXPECT_EQ(nameCell({.name = "total", .kind = Object::Kind::Declared}, 0, 4), "total");

    const Object vectors{.name = "v", .kind = Object::Kind::Argument, .element = {.lanes = 4, .bytes = 16}};
    EXPECT_EQ(nameCell(vectors, 24, 4), "v[1].z");
    EXPECT_EQ(nameCell(vectors, 16, 16), "v[1]");

    Object records{.name = "r", .kind = Object::Kind::Argument};
    records.element = {
        .shape = ValueType::Shape::Record, .bytes = 12, .fields = {{"key", 0}, {"pair", 4, ScalarType::Int, 2}}};
    EXPECT_EQ(nameCell(records, 12, 4), "r[1].key");
    EXPECT_EQ(nameCell(records, 8, 4), "r[0].pair[1]");
}

std::string filled(std::string_view text, const std::string& count) {
    const std::map<std::string, std::string> words{{"count", count}, {"s", "1"}, {"verb", "add"}, {"odd", "{s}"}};
    return fillCaption(text, [&](const std::string& name) {
        return words.contains(name) ? std::optional(words.at(name)) : std::nullopt;
    });
}

TEST(Captions, AgreeInNumber) {
    EXPECT_EQ(filled("{{verb}s|each {verb}} {s} {s:place|places}", "1"), "adds 1 place");
    EXPECT_EQ(filled("{{verb}s|each {verb}} {s} {s:place|places}", "11"), "each add 1 place");
    EXPECT_EQ(filled("cell{|s}", "1"), "cell");
}

TEST(Captions, KeepWhatTheyCannotFill) {
    EXPECT_EQ(filled("{unknown} {odd} } { {s}", "1"), "{unknown} {s} } { {s}");
    std::string deep;
    for (int depth = 0; depth < 100'000; ++depth) {
        deep += "{|";
    }
    EXPECT_GT(filled(deep + std::string(100'000, '}'), "2").size(), 100'000U);
}

} // namespace
} // namespace lanescope
