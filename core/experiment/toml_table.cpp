#include "core/experiment/toml_table.h"

#include "core/base/files.h"
#include "core/data/number_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

constexpr std::uint64_t largestTomlFile = 4U << 20U;
/// toml++ limits the nesting of values, but follows a dotted key to any depth, on the stack.
constexpr std::size_t mostDotsInKey = 256;

Place placeAt(const toml::source_region& region) {
    return {fmt::format("{}:{}", region.path ? *region.path : "", std::max(region.begin.line, 1U))};
}

bool isIdentifier(std::string_view name) {
    return !name.empty() && !isDigit(name.front()) && std::ranges::all_of(name, [](char letter) {
        return letter == '_' || isDigit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
    });
}

/// Between two of these characters, only a key has many dots, or a string of numbers, which has no = or ] after it.
void refuseDeepKeys(std::string_view text, const std::string& name) {
    std::size_t dots = 0;
    for (const char character : text) {
        if ((character == '=' || character == ']') && dots > mostDotsInKey) {
            throw InputError(fmt::format("{} has a key of more than {} parts.", name, mostDotsInKey));
        }
        dots = character == '\n' || character == ',' ? 0 : dots + (character == '.' ? 1 : 0);
    }
}

} // namespace

toml::table parseTomlFile(const std::filesystem::path& path) {
    const auto text = readFile(path, largestTomlFile);
    refuseDeepKeys(text, path.filename().string());
    try {
        return toml::parse(text, path.filename().string());
    } catch (const toml::parse_error& error) {
        refuse(placeAt(error.source()), fmt::format("This is not TOML in UTF-8. {}.", error.description()));
    }
}

Place placeOf(const toml::node& node) {
    return placeAt(node.source());
}

Text textOf(const toml::node& node) {
    if (const auto* words = node.as_string()) {
        return {words->get(), placeOf(node)};
    }
    if (const auto* whole = node.as_integer()) {
        return {std::to_string(whole->get()), placeOf(node)};
    }
    if (const auto* number = node.as_floating_point()) {
        return {Scalar::fromDouble(ScalarType::Double, number->get()).toString(), placeOf(node)};
    }
    if (const auto* truth = node.as_boolean()) {
        return {truth->get() ? "1" : "0", placeOf(node)};
    }
    refuse(placeOf(node), "A number or a quoted text belongs here.");
}

std::vector<const toml::node*> elementsOf(const toml::node& node) {
    if (!node.is_array()) {
        return {&node};
    }
    std::vector<const toml::node*> elements;
    for (const auto& element : *node.as_array()) {
        elements.push_back(&element);
    }
    return elements;
}

TomlTable::TomlTable(const toml::node& node, std::string what, std::string shortKey)
    : m_node(node), m_what(std::move(what)), m_shortKey(std::move(shortKey)) {
    if (!node.is_table() && m_shortKey.empty()) {
        refuse(place(), fmt::format("A table of keys belongs here, to describe {}.", m_what));
    }
}

const toml::node* TomlTable::find(const std::string& key) {
    m_asked.insert(key);
    if (const auto* table = m_node.as_table()) {
        return table->get(key);
    }
    return key == m_shortKey ? &m_node : nullptr;
}

Text TomlTable::text(const std::string& key) {
    const auto* node = find(key);
    return node != nullptr ? textOf(*node) : Text();
}

Text TomlTable::required(const std::string& key) {
    auto value = text(key);
    if (value.empty()) {
        refuse(place(), fmt::format("The key {} is missing from {}.", key, m_what));
    }
    return value;
}

bool TomlTable::flag(const std::string& key) {
    const auto* node = find(key);
    if (node != nullptr && !node->is_boolean()) {
        refuse(placeOf(*node), fmt::format("{} must be true or false.", key));
    }
    return node != nullptr && node->as_boolean()->get();
}

std::vector<const toml::node*> TomlTable::nodes(const std::string& key) {
    const auto* node = find(key);
    return node != nullptr ? elementsOf(*node) : std::vector<const toml::node*>();
}

std::vector<Text> TomlTable::texts(const std::string& key, std::size_t fewest, std::size_t most) {
    std::vector<Text> list;
    for (const auto* node : nodes(key)) {
        list.push_back(textOf(*node));
    }
    if (const auto* node = find(key); node != nullptr && (list.size() < fewest || list.size() > most)) {
        const auto count = fewest == most ? std::to_string(most) : fmt::format("{} to {}", fewest, most);
        refuse(placeOf(*node), fmt::format("{} takes {} values, not {}.", key, count, list.size()));
    }
    return list;
}

std::vector<std::pair<std::string, const toml::node*>> TomlTable::named(const std::string& key) {
    std::vector<std::pair<std::string, const toml::node*>> entries;
    const auto* node = find(key);
    if (node == nullptr) {
        return entries;
    }
    if (!node->is_table()) {
        refuse(placeOf(*node), fmt::format("{0} must be a table of names, such as {0}.a = 1.", key));
    }
    for (const auto& [name, value] : *node->as_table()) {
        if (!isIdentifier(name.str())) {
            refuse(placeAt(name.source()),
                   fmt::format("{} cannot be a name: use letters, digits and _.", quoteText(name.str())));
        }
        entries.emplace_back(name.str(), &value);
    }
    std::ranges::stable_sort(entries, [](const auto& first, const auto& second) {
        return first.second->source().begin < second.second->source().begin;
    });
    return entries;
}

void TomlTable::exclusive(const std::vector<std::string>& keys) {
    if (std::ranges::count_if(keys, [&](const std::string& key) { return find(key) != nullptr; }) > 1) {
        refuse(place(), fmt::format("Give {} only one of: {}.", m_what, fmt::join(keys, ", ")));
    }
}

void TomlTable::finish() const {
    if (!m_node.is_table()) {
        return;
    }
    for (const auto& [key, value] : *m_node.as_table()) {
        if (!m_asked.contains(std::string(key.str()))) {
            refuse(placeAt(key.source()), fmt::format("{} is not a key of {}. Its keys are: {}.", quoteText(key.str()),
                                                      m_what, fmt::join(m_asked, ", ")));
        }
    }
}

} // namespace lanescope::spec
