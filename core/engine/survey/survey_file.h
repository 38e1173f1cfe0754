#pragma once

#include "core/engine/survey/survey.h"

namespace lanescope {

/// What `lanescope bench --json` prints, with one result to a line.
std::string textOf(const Survey& survey);

// These keep only the results that have a time that counts. They throw InputError.

/// `name` stands for the text in messages.
Survey readSurvey(std::string_view text, const std::string& name);
Survey loadSurvey(const std::filesystem::path& path);

/// The files of those that come with Lanescope.
std::vector<std::filesystem::path> shippedSurveys();

} // namespace lanescope
