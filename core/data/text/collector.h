#pragma once

#include "core/data/input.h"
#include "core/data/text/layout.h"

namespace lanescope {

/// Turns cells into the elements of an array, under an experiment's rules.
class NumberCollector {
public:
    NumberCollector(const NumberText& source, const TextLayout& layout, const InputRules& rules);

    void add(std::string_view cell, std::size_t line, std::size_t column);
    [[nodiscard]] std::size_t count() const { return m_count; }
    Array finish();

private:
    /// Nothing if it cannot be told whether "1,234" is a thousand or one.
    [[nodiscard]] std::optional<char> decimalMarkFor(std::string_view cell) const;
    /// For a cell that is not simply a number as programs spell it.
    [[nodiscard]] std::string respell(std::string_view cell, std::size_t line, std::size_t column) const;

    NumberText m_source;
    const InputRules& m_rules;
    char m_separator;
    bool m_sawDecimalPoint = false;
    bool m_sawDecimalComma = false;
    /// "1.234" could be a thousand here.
    bool m_pointsAreInDoubt = false;
    std::size_t m_count = 0;
    std::vector<std::byte> m_bytes;
};

} // namespace lanescope
