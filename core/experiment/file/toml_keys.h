#pragma once

#include "core/experiment/definition.h"

#include <fmt/format.h>

#include <algorithm>

// toml++ writes a table's keys in alphabetical order, and the order of parameters, buffers and `let` matters.
// So it quotes the strings, and the layout is made here.

namespace lanescope::spec {

std::string tomlString(const std::string& text);
/// A count stands without quotes.
std::string tomlValue(const Text& value);

template <class Element, class Write>
std::string tomlList(const std::vector<Element>& elements, Write write) {
    std::vector<std::string> parts;
    std::ranges::transform(elements, std::back_inserter(parts), write);
    return parts.size() == 1 ? parts.front() : fmt::format("[{}]", fmt::join(parts, ", "));
}

/// The keys of one table. What is empty is left out.
class Keys {
public:
    Keys& raw(const std::string& key, const std::string& value) {
        m_lines.push_back(key + " = " + value);
        return *this;
    }
    Keys& add(const std::string& key, const Text& value) { return value.empty() ? *this : raw(key, tomlValue(value)); }
    Keys& add(const std::string& key, const std::vector<Text>& values) {
        return values.empty() ? *this : raw(key, tomlList(values, tomlValue));
    }
    Keys& add(const std::string& key, const std::vector<Binding>& bindings) {
        for (const auto& binding : bindings) {
            add(key + "." + binding.name, binding.values);
        }
        return *this;
    }
    Keys& flag(const std::string& key, bool value) { return value ? raw(key, "true") : *this; }

    /// As the value alone if `shortKey` is the only key.
    [[nodiscard]] std::string inlined(const std::string& shortKey) const {
        if (m_lines.size() == 1 && m_lines.front().starts_with(shortKey + " = ")) {
            return m_lines.front().substr(shortKey.size() + 3);
        }
        return fmt::format("{{ {} }}", fmt::join(m_lines, ", "));
    }
    [[nodiscard]] std::string lines() const { return fmt::format("{}\n", fmt::join(m_lines, "\n")); }
    [[nodiscard]] std::string section(const std::string& heading) const { return "\n" + heading + "\n" + lines(); }

private:
    std::vector<std::string> m_lines;
};

/// The comments of a file that is written anew, which has no place for them but its top.
std::string commentsMissingFrom(const std::string& text, const std::filesystem::path& file);

} // namespace lanescope::spec
