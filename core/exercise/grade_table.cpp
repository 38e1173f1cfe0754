#include "core/exercise/grade_table.h"

#include <csv.h>
#include <fmt/core.h>

namespace lanescope {
namespace {

/// An apostrophe in front makes a spreadsheet take a cell for text. Where the list separator is a semicolon, a
/// cell starts after each one.
std::string inertText(std::string_view text) {
    const bool mayBeNumber = !text.empty() && text.find_first_not_of("0123456789 .,:/%eE+-") == std::string_view::npos;
    std::string inert = mayBeNumber ? "'" : "";
    bool startsCell = !mayBeNumber;
    for (const char written : text) {
        const char character = static_cast<unsigned char>(written) < ' ' ? ' ' : written;
        if (startsCell && std::string_view("=+-@").find(character) != std::string_view::npos) {
            inert += '\'';
        }
        inert += character;
        startsCell = character == ';' || (startsCell && (character == ' ' || character == '"'));
    }
    return inert;
}

std::string textCell(std::string_view text) {
    const std::string inert = inertText(text);
    std::string cell(csv_write(nullptr, 0, inert.data(), inert.size()), '\0');
    csv_write(cell.data(), cell.size(), inert.data(), inert.size());
    return cell;
}

} // namespace

std::string gradeTable(const std::vector<Grade>& grades) {
    std::string table =
        "submission,outcome,cases_passed,cases_right,cases,failed_case,message,points,max_points,page\n";
    for (const auto& [submission, judgement, score, page] : grades) {
        table += fmt::format("{},{},{},{},{},{},{},{},{},{}\n", textCell(submission), nameOf(judgement.outcome),
                             judgement.casesPassed, judgement.casesRight, judgement.cases,
                             textCell(judgement.failedCase.value_or(ExerciseCase()).description),
                             textCell(judgement.message), score.total.earned, score.total.most, textCell(page));
    }
    return table;
}

} // namespace lanescope
