#pragma once

#include "core/experiment/definition.h"

#include <toml++/toml.h>

#include <set>

namespace lanescope::spec {

/// Throws InputError with the line of a syntax error. Places call the file `name`.
toml::table parseTomlFile(const std::filesystem::path& path, const std::string& name);

Place placeOf(const toml::node& node);

/// A string, or a number or truth value as its text.
Text textOf(const toml::node& node);

/// Throws InputError if the node, or what it adds to, has more entries than a list may.
void limitEntries(std::size_t count, const toml::node& node);

/// The elements of an array, or any other value alone.
std::vector<const toml::node*> elementsOf(const toml::node& node);

/// Reads a table's keys, and refuses those that nothing asked for.
class TomlTable {
public:
    /// `what` names the table in messages: "a pass". If `shortKey` is given, a plain value stands for a table
    /// with only that key.
    TomlTable(const toml::node& node, std::string what, std::string shortKey = {});

    [[nodiscard]] Place place() const { return placeOf(m_node); }

    /// Null if the key is left out.
    const toml::node* find(const std::string& key);
    Text text(const std::string& key);
    Text required(const std::string& key);
    bool flag(const std::string& key);
    std::vector<const toml::node*> nodes(const std::string& key);
    /// A list that, if it is there, has from `fewest` to `most` entries.
    std::vector<Text> texts(const std::string& key, std::size_t fewest = 0, std::size_t most = SIZE_MAX);
    /// A list of data, which unlike the others may have any length.
    std::vector<std::string> values(const std::string& key);
    /// A table of names, each with one value or a list.
    std::vector<Binding> bindings(const std::string& key);
    /// The entries of a table of names, in the order they were written.
    std::vector<std::pair<std::string, const toml::node*>> named(const std::string& key);

    /// Throws unless at most one of the keys is there.
    void exclusive(const std::vector<std::string>& keys);
    void finish() const;

private:
    const toml::node& m_node;
    std::string m_what;
    std::string m_shortKey;
    std::set<std::string> m_asked;
};

} // namespace lanescope::spec
