#pragma once

#include <functional>
#include <optional>
#include <string>

namespace lanescope {

using CaptionWords = std::function<std::optional<std::string>(const std::string& name)>;

/// Fills in a caption. "{name}" quotes a word, and stays as it is if there is none. "{name:one|several}" picks by
/// whether the word is "1", and "{one|several}" by the word "count". The two sides may hold braces of their own.
std::string fillCaption(std::string_view text, const CaptionWords& words);

/// With a capital, unless it starts with an equation: in "k = 2: …", K would be another variable.
std::string asSentence(const std::string& text);

} // namespace lanescope
