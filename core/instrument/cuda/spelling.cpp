#include "core/instrument/cuda/spelling.h"

#include <clang/Lex/Lexer.h>

#include <algorithm>

namespace lanescope::instrumenter::cuda {
namespace {

/// Where a run of three brackets that starts here ends, with only spaces between. Zero if there is none.
std::size_t endOfBrackets(std::string_view text, std::size_t start) {
    const std::string_view run =
        text.substr(start, text.find_first_not_of(std::string{text[start], ' '}, start) - start);
    return std::ranges::count(run, text[start]) == 3 ? start + run.size() : 0;
}

} // namespace

std::string withLaunchesClosedUp(std::string text) {
    clang::LangOptions language;
    language.CPlusPlus = language.CPlusPlus11 = language.LineComment = 1;
    const std::string original = text;
    const char* start = original.c_str();
    clang::Lexer lexer({}, language, start, start, start + original.size());
    bool isInLaunch = false;
    bool followsOperator = false;
    std::size_t done = 0;
    for (clang::Token token{}; !lexer.LexFromRawLexer(token);) {
        const std::size_t at = lexer.getBufferLocation() - start - token.getLength();
        const char bracket = isInLaunch ? '>' : '<';
        const std::size_t end = at >= done && original[at] == bracket ? endOfBrackets(original, at) : 0;
        if (end != 0 && !followsOperator) {
            text.replace(at, end - at, std::string(3, bracket) + std::string(end - at - 3, ' '));
            isInLaunch = !isInLaunch;
            done = end;
        }
        followsOperator = token.is(clang::tok::raw_identifier) && token.getRawIdentifier() == "operator";
    }
    return text;
}

} // namespace lanescope::instrumenter::cuda
