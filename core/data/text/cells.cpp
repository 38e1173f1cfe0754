#include "core/data/text/cells.h"

#include "core/base/ascii.h"
#include "core/data/number_text.h"

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::string_view noBreakSpace = "\u00A0";

std::string withoutTypography(std::string_view cell) {
    constexpr std::array<std::pair<std::string_view, char>, 6> replacements{
        {{"\u2212", '-'}, {"\u2013", '-'}, {noBreakSpace, ' '}, {"\u202F", ' '}, {"\u2009", ' '}, {"\u2019", '\''}}};
    const auto isAscii = [](unsigned char byte) { return byte < 0x80; };
    std::string plain(cell.begin(), std::ranges::find_if_not(cell, isAscii));
    cell.remove_prefix(plain.size());
    while (!cell.empty()) {
        // The full-width signs and digits of East Asian keyboards, U+FF0B to U+FF19, are in ASCII's order.
        if (const auto wide = cell.substr(0, 3); wide >= "\uFF0B" && wide <= "\uFF19" && wide.size() == 3) {
            plain += static_cast<char>('+' + (wide.back() - std::string_view("\uFF0B").back()));
            cell.remove_prefix(wide.size());
            continue;
        }
        const auto* const found =
            std::ranges::find_if(replacements, [&](const auto& entry) { return cell.starts_with(entry.first); });
        plain += found == replacements.end() ? cell.front() : found->second;
        cell.remove_prefix(found == replacements.end() ? 1 : found->first.size());
    }
    return plain;
}

std::size_t digitsAt(std::string_view text, std::size_t start) {
    const auto rest = text.substr(start);
    return std::ranges::find_if_not(rest, isDigit) - rest.begin();
}

void dropThousandsMarks(std::string& number, char otherMark) {
    const std::size_t start = number.starts_with('-') || number.starts_with('+') ? 1 : 0;
    auto end = start + digitsAt(number, start);
    if (end == start || end > start + 3 || end == number.size() || number[start] == '0') {
        return;
    }
    const char mark = number[end];
    if (mark != otherMark && mark != ' ' && mark != '\'') {
        return;
    }
    for (; end < number.size() && number[end] == mark && digitsAt(number, end + 1) == 3; end += 3) {
        number.erase(end, 1);
    }
}

bool isDateOrTime(std::string_view cell) {
    const auto occursTwice = [&](char mark) { return std::ranges::count(cell, mark) == 2; };
    return cell.find(':') != std::string_view::npos ||
           (cell.size() >= 6 && (occursTwice('-') || occursTwice('/') || occursTwice('.') || occursTwice(' ')));
}

} // namespace

std::string_view trimCell(std::string_view cell) {
    cell = trimBlanks(cell);
    while (cell.starts_with(noBreakSpace)) {
        cell = trimBlanks(cell.substr(noBreakSpace.size()));
    }
    while (cell.ends_with(noBreakSpace)) {
        cell = trimBlanks(cell.substr(0, cell.size() - noBreakSpace.size()));
    }
    return cell;
}

std::optional<std::string> plainSpelling(std::string_view cell, char decimalMark) {
    // Longer than any double written out in full. It keeps a line of a million numbers from being tried as one.
    constexpr std::size_t longestNumber = 1100;
    if (cell.size() > longestNumber) {
        return std::nullopt;
    }
    const char otherMark = decimalMark == '.' ? ',' : '.';
    auto number = withoutTypography(cell);
    dropThousandsMarks(number, otherMark);
    if (number.find(otherMark) != std::string::npos || number.starts_with(',') || number.ends_with(',')) {
        return std::nullopt;
    }
    std::ranges::replace(number, decimalMark, '.');
    if (parseNumber(ScalarType::Double, number).misfit == Misfit::NotANumber) {
        return std::nullopt;
    }
    return number;
}

bool isNumberCell(std::string_view cell) {
    return plainSpelling(cell, '.') || plainSpelling(cell, ',');
}

bool isMissingValue(std::string_view cell) {
    constexpr std::array words{"na", "n/a", "#n/a", "#nv", "<na>", "null", "none", "-", "?"};
    const bool isSpreadsheetError = cell.starts_with('#') && (cell.ends_with('!') || cell.ends_with('?')) &&
                                    cell.find(' ') == std::string_view::npos;
    return isSpreadsheetError || std::ranges::any_of(words, [&](auto word) { return equalIgnoringCase(cell, word); });
}

bool looksLikeValue(std::string_view cell) {
    if (isNumberCell(cell) || isMissingValue(cell)) {
        return true;
    }
    const auto* const firstDigit = std::ranges::find_if(cell, isDigit);
    return firstDigit < std::ranges::find_if(cell, isAsciiLetter) && std::ranges::count_if(cell, isAsciiLetter) <= 3 &&
           !isDateOrTime(cell);
}

} // namespace lanescope
