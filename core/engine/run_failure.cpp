#include "core/engine/run_failure.h"

#include "core/data/data_file.h"
#include "core/engine/remote/connection.h"
#include "core/experiment/experiment.h"

namespace lanescope {

RunFailure RunFailure::from(const std::exception& error) {
    RunFailure failure{.cause = Cause::Device, .message = error.what()};
    if (const auto* build = dynamic_cast<const BuildError*>(&error)) {
        failure.cause = dynamic_cast<const MissingExtension*>(build) != nullptr ? Cause::Device : Cause::BadSource;
        failure.diagnostics = build->diagnostics();
    } else if (dynamic_cast<const InputError*>(&error) != nullptr) {
        failure.cause = Cause::BadInput;
    } else if (dynamic_cast<const LinkError*>(&error) != nullptr) {
        failure.cause = Cause::Link;
    } else if (dynamic_cast<const Cancelled*>(&error) != nullptr) {
        failure.cause = Cause::Withdrawn;
    } else if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
        failure.message = "There is not enough memory. Try a smaller input.";
    }
    if (const auto* choice = dynamic_cast<const ColumnChoiceError*>(&error)) {
        failure.columns = choice->columns();
    }
    if (const auto* limit = dynamic_cast<const LimitError*>(&error)) {
        failure.isPastLimit = true;
        failure.otherLesson = limit->lesson();
    }
    if (const auto* misfit = dynamic_cast<const MisfitError*>(&error)) {
        failure.roomierType = nameOf(misfit->roomierType());
    }
    return failure;
}

} // namespace lanescope
