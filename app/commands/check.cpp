#include "app/commands/commands.h"
#include "app/commands/diagnosis.h"
#include "app/commands/json.h"
#include "app/commands/target.h"
#include "app/commands/terminal.h"
#include "core/recording/completeness.h"
#include "core/recording/faulty.h"

namespace lanescope {

ExitStatus checkCommand(const RunOptions& options, Format format) {
    const auto recording = recordTarget(options, Purpose::Check).recording;
    if (format == Format::Json) {
        printJson(diagnosisJson(*recording));
    } else {
        if (recording->verdict) {
            print(verdictText(*recording->verdict) + "\n");
        }
        printFindings(*recording);
    }
    if (isFaulty(*recording)) {
        return ExitStatus::Faulty;
    }
    const bool isUndecided = recording->verdict && recording->verdict->undecided;
    return isComplete(*recording) && !isUndecided ? ExitStatus::Fine : ExitStatus::Incomplete;
}

} // namespace lanescope
