#include "core/experiment/file/toml_table.h"

#include "core/base/ascii.h"
#include "core/base/files.h"
#include "core/data/number_text.h"
#include "core/experiment/file/definition_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

constexpr std::size_t mostEntries = 8192;
/// toml++ limits the nesting of values, but follows a dotted key to any depth, on the stack.
constexpr std::size_t mostDotsInKey = 256;

Place placeAt(const toml::source_region& region) {
    return {fmt::format("{}:{}", region.path ? *region.path : "", std::max(region.begin.line, 1U))};
}

bool isIdentifier(std::string_view name) {
    return !name.empty() && !isDigit(name.front()) &&
           std::ranges::all_of(name, [](char each) { return each == '_' || isDigit(each) || isAsciiLetter(each); });
}

/// Between commas and outside quotes, only a key has many dots, or a line of numbers in a long string, which has no
/// = or ] after it.
void refuseDeepKeys(std::string_view text, const std::string& name) {
    std::size_t dots = 0;
    char openQuote = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char character = text[index];
        if (character == '\n' || (character == ',' && openQuote == 0)) {
            dots = 0;
            openQuote = 0;
        } else if (openQuote != 0) {
            index += openQuote == '"' && character == '\\' && !text.substr(index + 1).starts_with('\n') ? 1 : 0;
            openQuote = character == openQuote ? '\0' : openQuote;
        } else if (character == '"' || character == '\'') {
            openQuote = character;
        } else if (character == '.') {
            ++dots;
        } else if ((character == '=' || character == ']') && dots > mostDotsInKey) {
            throw InputError(fmt::format("{} has a key of more than {} parts.", name, mostDotsInKey));
        }
    }
}

std::string writtenValueOf(const toml::node& node) {
    if (const auto* words = node.as_string()) {
        return words->get();
    }
    if (const auto* whole = node.as_integer()) {
        return std::to_string(whole->get());
    }
    if (const auto* number = node.as_floating_point()) {
        return Scalar::fromDouble(ScalarType::Double, number->get()).toString();
    }
    if (const auto* truth = node.as_boolean()) {
        return truth->get() ? "1" : "0";
    }
    refuse(placeOf(node), "A number or a quoted text belongs here.");
}

std::vector<const toml::node*> allElementsOf(const toml::node& node) {
    if (!node.is_array()) {
        return {&node};
    }
    std::vector<const toml::node*> elements;
    for (const auto& element : *node.as_array()) {
        elements.push_back(&element);
    }
    return elements;
}

} // namespace

toml::table parseTomlFile(const std::filesystem::path& path, const std::string& name) {
    const auto text = readFile(path, largestTomlFile);
    refuseDeepKeys(text, name);
    try {
        return toml::parse(text, name);
    } catch (const toml::parse_error& error) {
        refuse(placeAt(error.source()), fmt::format("This is not TOML in UTF-8. {}.", error.description()));
    }
}

Place placeOf(const toml::node& node) {
    return placeAt(node.source());
}

Text textOf(const toml::node& node) {
    return {writtenValueOf(node), placeOf(node)};
}

void limitEntries(std::size_t count, const toml::node& node) {
    if (count > mostEntries) {
        refuse(placeOf(node), fmt::format("A list or a table has at most {} entries.", mostEntries));
    }
}

std::vector<const toml::node*> elementsOf(const toml::node& node) {
    auto elements = allElementsOf(node);
    limitEntries(elements.size(), node);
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

std::vector<std::string> TomlTable::values(const std::string& key) {
    std::vector<std::string> list;
    if (const auto* node = find(key)) {
        std::ranges::transform(allElementsOf(*node), std::back_inserter(list),
                               [](const toml::node* element) { return writtenValueOf(*element); });
    }
    return list;
}

std::vector<Binding> TomlTable::bindings(const std::string& key) {
    std::vector<Binding> list;
    for (const auto& [name, node] : named(key)) {
        auto& binding = list.emplace_back(Binding{name, {}});
        for (const auto* element : elementsOf(*node)) {
            binding.values.push_back(textOf(*element));
        }
        if (binding.values.empty()) {
            refuse(placeOf(*node), fmt::format("{} needs a value.", name));
        }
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
    limitEntries(node->as_table()->size(), *node);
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
