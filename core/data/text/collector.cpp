#include "core/data/text/collector.h"

#include "core/data/input_rules.h"
#include "core/data/number_text.h"
#include "core/data/text/cells.h"

#include <fmt/core.h>

#include <cstring>

namespace lanescope {

NumberCollector::NumberCollector(const NumberText& source, const TextLayout& layout, const InputRules& rules)
    : m_source(source), m_rules(rules), m_separator(layout.separator) {
    for (const auto& cell : layout.sampleCells) {
        const bool withPoint = plainSpelling(cell, '.').has_value();
        const bool withComma = plainSpelling(cell, ',').has_value();
        m_sawDecimalPoint = m_sawDecimalPoint || (withPoint && !withComma);
        m_sawDecimalComma = m_sawDecimalComma || (withComma && !withPoint);
    }
    m_pointsAreInDoubt = m_sawDecimalComma || (m_separator == ';' && !m_sawDecimalPoint && layout.column);
}

std::optional<char> NumberCollector::decimalMarkFor(std::string_view cell) const {
    if (m_sawDecimalPoint != m_sawDecimalComma) {
        return m_sawDecimalPoint ? '.' : ',';
    }
    const bool hasComma = cell.find(',') != std::string_view::npos;
    if (m_sawDecimalPoint || (!hasComma && m_pointsAreInDoubt)) {
        return std::nullopt;
    }
    // Spreadsheets separate cells with semicolons where the comma is the decimal mark, and with commas elsewhere.
    if (hasComma && m_separator == ';') {
        return ',';
    }
    return !hasComma || (m_separator == ',' && !isFloating(m_rules.type)) ? std::optional('.') : std::nullopt;
}

std::string NumberCollector::respell(std::string_view cell, std::size_t line, std::size_t column) const {
    const auto withPoint = plainSpelling(cell, '.');
    const auto withComma = plainSpelling(cell, ',');
    if (!withPoint || !withComma || withPoint == withComma) {
        return withPoint.value_or(withComma.value_or(std::string(cell)));
    }
    const auto mark = decimalMarkFor(cell);
    if (!mark) {
        m_source.fail(line, column,
                      fmt::format("{} could be {} or {}. Write it without a thousands mark, or with a fourth decimal",
                                  quoteText(cell), *withPoint, *withComma));
    }
    return *mark == '.' ? *withPoint : *withComma;
}

void NumberCollector::add(std::string_view cell, std::size_t line, std::size_t column) {
    auto number = parseNumber(m_rules.type, cell);
    if (number.misfit != Misfit::None || (m_pointsAreInDoubt && cell.find('.') != std::string_view::npos)) {
        if (cell.empty()) {
            m_source.fail(line, column, "a number is missing");
        }
        number = parseNumber(m_rules.type, respell(cell, line, column));
        if (number.misfit != Misfit::None) {
            refuseMisfit(m_source.placeOf(line, column), number.misfit, m_rules.type, cell);
        }
    }
    if (m_rules.allowed && !isAllowed(number.value.toDouble(), m_rules)) {
        m_source.fail(line, column, describeDisallowed(cell, m_rules));
    }
    if (m_count >= lengthLimit(m_rules)) {
        refuseLength(m_source.name, m_rules);
    }
    const auto offset = m_count++ * sizeOf(m_rules.type);
    if (offset + sizeof number.value.bits > m_bytes.size()) {
        m_bytes.resize(2 * offset + sizeof number.value.bits);
    }
    // All eight bytes go in one move, and the next number overwrites the spare ones.
    std::memcpy(&m_bytes[offset], &number.value.bits, sizeof number.value.bits);
}

Array NumberCollector::finish() {
    return Array::build(m_rules.type, m_count,
                        [&](std::span<std::byte> bytes) { std::copy_n(m_bytes.begin(), bytes.size(), bytes.begin()); });
}

} // namespace lanescope
