#include "app/commands/failure.h"

#include "app/commands/json.h"
#include "app/commands/terminal.h"
#include "core/engine/run_failure.h"
#include "core/program/unsupported.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

/// Such a message says nothing that the diagnostics after it do not.
bool listsDiagnostics(const RunFailure& failure) {
    return std::ranges::any_of(failure.diagnostics, [&](const Diagnostic& diagnostic) {
        return failure.message.starts_with(diagnostic.fileName + ":");
    });
}

} // namespace

ExitStatus reportFailure(const std::exception& error, Format format) {
    const RunFailure failure = RunFailure::from(error);
    Json report{{"error", failure.message}};
    warn(!listsDiagnostics(failure)             ? failure.message
         : usesUnsupported(failure.diagnostics) ? "The source uses what Lanescope does not support."
                                                : "The source does not compile.");
    if (!failure.columns.empty()) {
        report["columns"] = failure.columns;
        warn("Name it with --column.");
    }
    for (const auto& diagnostic : failure.diagnostics) {
        const auto* severity = diagnostic.isError ? "error" : "warning";
        report["diagnostics"].push_back({{"file", diagnostic.fileName},
                                         {"line", diagnostic.line},
                                         {"column", diagnostic.column},
                                         {"severity", severity},
                                         {"message", diagnostic.message}});
        const std::string place =
            diagnostic.line == 0 ? ""
                                 : fmt::format("{}:{}:{}: ", diagnostic.fileName, diagnostic.line, diagnostic.column);
        printError(fmt::format("{}{}: {}\n", place, severity, diagnostic.message));
    }
    if (format == Format::Json) {
        printJson(report);
    }
    return failure.isUsersFault() ? ExitStatus::BadInput : ExitStatus::DeviceFailed;
}

} // namespace lanescope
