#include "core/engine/survey/survey_file.h"

#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/data/text/text_file.h"
#include "core/engine/report_json.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::uint64_t largestSurveyBytes = std::uint64_t{16} << 20;

Json timedPassesJson(const Measurement& measurement, const Timings& timings) {
    auto passes = Json::array();
    for (PassIndex pass; pass < timings.passes.endKey(); ++pass) {
        const Duration& time = timings.passes[pass];
        passes.push_back({{"kernel", measurement.passes[pass].kernel},
                          {"device_us", time.median},
                          {"quartiles_us", {time.low, time.high}}});
    }
    return passes;
}

Json surveyResultJson(const SurveyResult& result) {
    const Measurement& measurement = result.measurement;
    const auto ifTimed = [&](double value) { return measurement.timings ? Json(value) : Json(); };
    Json object{{"target", result.target},
                {"size", measurement.size},
                {"settings", result.settings},
                {"device_us", ifTimed(measurement.deviceMicroseconds())},
                {"wall_us", ifTimed(measurement.wallMicroseconds())},
                {"gb_per_s", ifTimed(measurement.gbPerSecond())},
                {"findings", Json::array()}};
    addVerdict(object, measurement.verdict);
    for (const Finding& finding : measurement.findings) {
        object["findings"].push_back({{"kind", nameOf(finding.kind)}, {"message", finding.message}});
    }
    if (const double rate = measurement.gigaOperationsPerSecond(); rate > 0) {
        object["gop_per_s"] = rate;
    }
    if (const auto& effort = measurement.effort) {
        object["traced"] = {{"operations", effort->operations}, {"bytes", effort->bytes}};
    }
    if (const auto& timings = measurement.timings) {
        object.update({{"useful_bytes", measurement.usefulBytes},
                       {"wall_quartiles_us", {timings->wall.low, timings->wall.high}},
                       {"gaps_us", measurement.gapMicroseconds()},
                       {"upload_us", timings->upload.median},
                       {"read_back_us", timings->readBack.median},
                       {"serial_us", measurement.serialMicroseconds ? Json(*measurement.serialMicroseconds) : Json()},
                       {"runs", timings->runs},
                       {"emulated", timings->emulated},
                       {"translated", timings->translated},
                       {"only_overhead", measurement.isOverhead},
                       {"passes", timedPassesJson(measurement, *timings)}});
    }
    return object;
}

/// Every number in the file is a time, a rate or a count, and goes on a logarithmic axis.
double amountIn(const Json& value) {
    constexpr double least = 1e-9;
    constexpr double most = 1e18;
    const double amount = value.get<double>();
    if (amount != 0 && !(amount >= least && amount <= most)) {
        throw InputError(fmt::format("{} is no time, rate or count", amount));
    }
    return amount;
}

Duration durationIn(const Json& median, const Json& quartiles) {
    return {amountIn(median), amountIn(quartiles.at(0)), amountIn(quartiles.at(1))};
}

Measurement measurementIn(const Json& result) {
    const auto withoutSpread = [&](const char* key) {
        const double time = amountIn(result.at(key));
        return Duration{time, time, time};
    };
    Measurement measurement{.size = static_cast<std::size_t>(amountIn(result.at("size"))),
                            .usefulBytes = static_cast<std::size_t>(amountIn(result.at("useful_bytes"))),
                            .isOverhead = result.at("only_overhead")};
    Timings timings{.upload = withoutSpread("upload_us"),
                    .readBack = withoutSpread("read_back_us"),
                    .wall = durationIn(result.at("wall_us"), result.at("wall_quartiles_us")),
                    .runs = result.at("runs"),
                    .emulated = result.at("emulated"),
                    .translated = result.value("translated", false)};
    for (const Json& pass : result.at("passes")) {
        measurement.passes.add({.kernel = pass.at("kernel")});
        timings.passes.add(durationIn(pass.at("device_us"), pass.at("quartiles_us")));
    }
    measurement.timings = std::move(timings);
    if (const Json& serial = result.at("serial_us"); !serial.is_null()) {
        measurement.serialMicroseconds = amountIn(serial);
    }
    if (const auto traced = result.find("traced"); traced != result.end()) {
        measurement.effort = Effort{amountIn(traced->at("operations")), amountIn(traced->at("bytes"))};
    }
    return measurement;
}

Baseline baselineIn(const Json& file) {
    const auto ifGiven = [&](const char* key) {
        return file.contains(key) && !file[key].is_null() ? amountIn(file[key]) : 0;
    };
    return {amountIn(file.at("copy_gb_per_s")), amountIn(file.at("launch_us")), ifGiven("peak_gop_per_s"),
            static_cast<std::size_t>(ifGiven("copy_bytes"))};
}

Survey surveyIn(const Json& file) {
    Survey survey{.device = file.at("device"),
                  .deviceType = file.at("device_type"),
                  .date = file.at("date"),
                  .baseline = baselineIn(file)};
    for (const Json& result : file.at("results")) {
        if (!result.at("wall_us").is_null() && result.at("findings").empty() && result.at("verified") != false) {
            survey.results.push_back({result.at("target"), result.at("settings"), measurementIn(result)});
        }
    }
    if (survey.results.empty()) {
        throw InputError("it has no time of a run without findings");
    }
    return survey;
}

} // namespace

std::string textOf(const Survey& survey) {
    const auto unlessZero = [](auto amount) { return amount > 0 ? Json(amount) : Json(); };
    std::string text = jsonText({{"device", survey.device},
                                 {"device_type", survey.deviceType},
                                 {"date", survey.date},
                                 {"copy_gb_per_s", survey.baseline.copyGbPerSecond},
                                 {"copy_bytes", unlessZero(survey.baseline.copiedBytes)},
                                 {"launch_us", survey.baseline.launchMicroseconds},
                                 {"peak_gop_per_s", unlessZero(survey.baseline.peakGopPerSecond)}});
    text.back() = ',';
    text += R"("results":[)";
    for (const SurveyResult& result : survey.results) {
        text += (&result == survey.results.data() ? "\n" : ",\n") + jsonText(surveyResultJson(result));
    }
    return text + "]}\n";
}

Survey readSurvey(std::string_view text, const std::string& name) {
    const auto refusal = [&](std::string_view cause) {
        return InputError(fmt::format("{} is not a file of measurements: {}.", name, cause));
    };
    try {
        return surveyIn(Json::parse(text));
    } catch (const Json::exception& error) {
        // It starts with the library's own code, in brackets.
        const std::string_view cause = error.what();
        throw refusal(cause.substr(cause.find(' ') + 1));
    } catch (const InputError& error) {
        throw refusal(error.what());
    }
}

Survey loadSurvey(const std::filesystem::path& path) {
    return readSurvey(decodeText(readFile(path, largestSurveyBytes)), path.filename());
}

std::vector<std::filesystem::path> shippedSurveys() {
    std::vector<std::filesystem::path> files;
    std::ranges::copy(std::filesystem::directory_iterator(dataDirectory() / "measurements"), std::back_inserter(files));
    std::ranges::sort(files);
    return files;
}

} // namespace lanescope
