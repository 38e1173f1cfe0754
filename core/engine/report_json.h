#pragma once

#include "core/program/verdict.h"

#include <nlohmann/json.hpp>

namespace lanescope {

using Json = nlohmann::ordered_json;

/// Sets `verified`, which is null unless the result is known to be right or wrong, and `verdict`.
inline void addVerdict(Json& report, const std::optional<Verdict>& verdict) {
    report["verified"] = verdict && !verdict->undecided ? Json(verdict->verified) : Json();
    if (verdict) {
        report["verdict"] = {{"headline", verdict->headline},
                             {"remarks", verdict->remarks},
                             {"first_wrong", verdict->firstWrong ? Json(*verdict->firstWrong) : Json()}};
    }
}

/// On one line. Bytes that are not UTF-8 are replaced.
inline std::string jsonText(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace lanescope
