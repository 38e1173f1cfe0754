#include "core/recording/caption_template.h"

#include "core/base/ascii.h"

namespace lanescope {
namespace {

/// Text nested deeper than this stays as it is.
constexpr int deepestCaption = 8;

/// The first `wanted` that is not inside braces.
std::size_t findOutsideBraces(std::string_view text, char wanted) {
    int depth = 0;
    for (std::size_t position = 0; position < text.size(); ++position) {
        if (depth == 0 && text[position] == wanted) {
            return position;
        }
        depth += text[position] == '{' ? 1 : text[position] == '}' ? -1 : 0;
    }
    return std::string_view::npos;
}

std::string fillNested(std::string_view text, const CaptionWords& words, int depth);

std::string fillField(std::string_view field, const CaptionWords& words, int depth) {
    const std::size_t bar = findOutsideBraces(field, '|');
    if (bar == std::string_view::npos) {
        return words(std::string(field)).value_or("{" + std::string(field) + "}");
    }

    std::string_view one = field.substr(0, bar);
    std::optional<std::string> number = words("count");
    if (const std::size_t colon = findOutsideBraces(one, ':'); colon != std::string_view::npos) {
        number = words(std::string(one.substr(0, colon)));
        one.remove_prefix(colon + 1);
    }
    return fillNested(number == "1" ? one : field.substr(bar + 1), words, depth + 1);
}

std::string fillNested(std::string_view text, const CaptionWords& words, int depth) {
    std::string filled;
    for (std::size_t open = text.find('{'); open != std::string_view::npos && depth < deepestCaption;
         open = text.find('{')) {
        const std::size_t length = findOutsideBraces(text.substr(open + 1), '}');
        if (length == std::string_view::npos) {
            break;
        }
        filled += text.substr(0, open);
        filled += fillField(text.substr(open + 1, length), words, depth);
        text.remove_prefix(open + length + 2);
    }
    return filled += text;
}

} // namespace

std::string fillCaption(std::string_view text, const CaptionWords& words) {
    return fillNested(text, words, 0);
}

std::string asSentence(const std::string& text) {
    const bool startsWithEquation = text.find(" = ") == text.find(' ') && text.find(' ') != std::string::npos;
    return startsWithEquation ? text : capitalised(text);
}

} // namespace lanescope
