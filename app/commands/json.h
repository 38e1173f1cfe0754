#pragma once

#include "core/engine/report_json.h"
#include "core/recording/recording.h"

#include <functional>

namespace lanescope {

/// Longer arrays are marked as omitted.
inline constexpr std::size_t maxJsonElements = 65536;

/// Integers are exact, and so are floats, as the double that equals them. JSON has no NaN and no infinities, so
/// they are the strings "nan", "inf" and "-inf".
Json arrayJson(const Array& array);

/// What `run` and `check` both report: the device, the verdict, the findings and the notes.
Json diagnosisJson(const Recording& recording);

void printJson(const Json& object);
/// Adds a list to the object. Its items are made one at a time, since all together they may take gigabytes.
void printJson(const Json& object, const std::string& listName, std::size_t length,
               const std::function<Json(std::size_t)>& itemAt);

} // namespace lanescope
