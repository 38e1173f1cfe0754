#include "app/commands/failure.h"

#include "app/commands/json.h"
#include "app/commands/terminal.h"
#include "core/base/error.h"
#include "core/data/data_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

/// Such a message says nothing that the diagnostics after it do not.
bool listsDiagnostics(const BuildError& error) {
    return std::ranges::any_of(error.diagnostics(), [&](const Diagnostic& diagnostic) {
        return std::string_view(error.what()).starts_with(diagnostic.fileName + ":");
    });
}

} // namespace

ExitStatus reportFailure(const std::exception& error, Format format) {
    const bool isOutOfMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    const std::string message = isOutOfMemory ? "There is not enough memory. Try a smaller input." : error.what();
    Json report{{"error", message}};
    const auto* build = dynamic_cast<const BuildError*>(&error);
    warn(build != nullptr && listsDiagnostics(*build) ? "The source does not compile." : message);
    if (const auto* choice = dynamic_cast<const ColumnChoiceError*>(&error)) {
        report["columns"] = choice->columns();
        warn("Name it with --column.");
    }
    if (build != nullptr) {
        for (const auto& diagnostic : build->diagnostics()) {
            const auto* severity = diagnostic.isError ? "error" : "warning";
            report["diagnostics"].push_back({{"file", diagnostic.fileName},
                                             {"line", diagnostic.line},
                                             {"column", diagnostic.column},
                                             {"severity", severity},
                                             {"message", diagnostic.message}});
            printError(fmt::format("{}:{}:{}: {}: {}\n", diagnostic.fileName, diagnostic.line, diagnostic.column,
                                   severity, diagnostic.message));
        }
    }
    if (format == Format::Json) {
        printJson(report);
    }
    const bool isUsersFault =
        dynamic_cast<const InputError*>(&error) != nullptr && dynamic_cast<const MissingExtension*>(&error) == nullptr;
    return isUsersFault ? ExitStatus::BadInput : ExitStatus::DeviceFailed;
}

} // namespace lanescope
