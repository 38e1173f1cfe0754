#include "core/experiment/plan/condition.h"

#include "core/data/number_text.h"

#include <fmt/core.h>

namespace lanescope::spec {
namespace {

/// Notation from mathematics that C accepts with another meaning. The brackets must match.
std::string_view misreadingOf(std::string_view condition) {
    struct Clause {
        int comparisons = 0;
        bool hasCaret = false;
    };
    std::vector<Clause> open(1);
    for (std::size_t at = 0; at < condition.size(); ++at) {
        const char character = condition[at];
        const std::string_view pair = condition.substr(at, 2);
        if (pair == "<<" || pair == ">>") {
            ++at;
        } else if (character == '(') {
            open.emplace_back();
        } else if (character == ')') {
            open.pop_back();
        } else if (std::string_view("&|?:,").find(character) != std::string_view::npos) {
            open.back() = {};
        } else if (character == '^') {
            open.back().hasCaret = true;
        } else if (character == '<' || character == '>' || pair == "==" || pair == "!=") {
            ++open.back().comparisons;
        }
        if (open.back().hasCaret && open.back().comparisons > 0) {
            return "has ^, which is exclusive or; write x * x for a square, or add brackets";
        }
        if (open.back().comparisons > 1) {
            return "chains comparisons; join them with &&";
        }
    }
    return "";
}

/// Says what would make the condition leave its function, or compile to something that the user did not mean.
std::string_view flawOf(std::string_view condition) {
    if (condition.empty()) {
        return "is empty";
    }
    if (condition.find_first_of(";{}#\"\\\r\n") != std::string_view::npos ||
        condition.find("//") != std::string::npos || condition.find("/*") != std::string_view::npos) {
        return "must be one expression";
    }
    int depth = 0;
    for (std::size_t at = 0; at < condition.size() && depth >= 0; ++at) {
        const char character = condition[at];
        depth += static_cast<int>(character == '(') - static_cast<int>(character == ')');
        if (character == ',' && depth == 0) {
            return "has a comma; write a decimal point, or join conditions with &&";
        }
        const bool follows = at > 0 && std::string_view("=!<>").find(condition[at - 1]) != std::string_view::npos;
        if (character == '=' && !follows && !condition.substr(at).starts_with("==")) {
            return "assigns with =; compare with ==, <= or >=";
        }
    }
    for (const std::string_view word : {" and ", " or ", " mod ", "not "}) {
        if (condition.find(word) != std::string_view::npos) {
            return "has an operator in words; write &&, ||, ! or %";
        }
    }
    return depth == 0 ? misreadingOf(condition) : "has brackets that do not match";
}

} // namespace

SourceFile conditionFile(const std::string& condition) {
    if (const auto flaw = flawOf(condition); !flaw.empty()) {
        throw InputError(fmt::format("The condition {} {}. An example: x > 10 && x < 50", quoteText(condition), flaw));
    }
    return {.name = "the condition",
            .text = fmt::format("int keep(T x) {{ return ({}) != 0; }}\n", condition),
            .supplied = true};
}

} // namespace lanescope::spec
