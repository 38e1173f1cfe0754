#include "ui/pages/present/current_view.h"

#include "core/experiment/cuda/lesson_in_cuda.h"
#include "core/experiment/definition.h"
#include "core/lecture/step_names.h"

namespace lanescope {
namespace {

void requireRecording(const Session& session) {
    if (!session.cursor.recording() || session.runs.task() == Runs::Task::Running) {
        throw InputError("There is nothing to show until the kernels have run.");
    }
}

StopRun stopRunOf(const Session& session) {
    requireRecording(session);
    const Experiment& shown = session.choices.experiment().value();
    const Experiment saved = openLike(shown, shown.id);
    const bool isSameLaunch = saved.definition && shown.definition ? *saved.definition == *shown.definition
                                                                   : saved.definition == shown.definition;
    if (saved.sources != shown.sources || !isSameLaunch) {
        throw InputError("A stop names a file, and what is on show has changes that no file holds. Save the kernel, or "
                         "save it as an experiment, and add it then.");
    }
    return {shown.id, session.choices.isReplay() ? Settings() : session.choices.settings()};
}

} // namespace

ShownRun shownRunOf(const Cursor& cursor, const Session* session) {
    ShownRun run{.recording = cursor.recording(), .timeline = cursor.timeline()};
    if (const auto* figures = std::any_cast<diagram::Figures>(&cursor.preparation())) {
        run.figures = *figures;
    }
    if (session != nullptr && session->choices.experiment()) {
        run.explanation = session->choices.experiment()->explanation;
        run.timings = session->timing.isAwaited() ? std::nullopt : session->timing.timings();
    }
    return run;
}

ShownStop showAsIs(const Stop& stop, std::vector<ShownRun> runs, const Cursor& cursor) {
    ShownStop shown = showStop(stop, std::move(runs));
    shown.cost = cursor.costView();
    shown.picture = cursor.picture();
    return shown;
}

ShownStop showAsIs(const Stop& stop, const Session& first, const Session* second) {
    std::vector<ShownRun> runs;
    for (const Session* side : {&first, second}) {
        if (side != nullptr) {
            requireRecording(*side);
            runs.push_back(shownRunOf(side->cursor, side));
        }
    }
    return showAsIs(stop, std::move(runs), first.cursor);
}

Stop stopOfView(const Session& first, const Session* second) {
    const Cursor& cursor = first.cursor;
    Stop stop{.runs = {stopRunOf(first)}, .unfolded = cursor.unfolded(), .everyStatement = cursor.everyStatement()};
    const Recording& recording = *cursor.recording();
    stop.from = cursor.hasPasses() ? nameOfStop(recording, cursor.position()) : StepName();
    if (second != nullptr) {
        // It follows the first side's settings, in the lecture as here.
        StopRun& other = stop.runs.emplace_back(StopRun{stopRunOf(*second).target});
        if (const DeviceInfo& device = second->cursor.recording()->device;
            device != recording.device && !second->choices.isReplay()) {
            other.device = device.name;
        }
    }
    const CostView usual = costViewOf(recording.plan.staging);
    const CostView& view = cursor.costView();
    stop.overlay = view.overlay != usual.overlay ? std::optional(view.overlay) : std::nullopt;
    stop.warpWidth = view.hardware.warpWidth != usual.hardware.warpWidth ? view.hardware.warpWidth : 0;
    stop.bankCount = view.hardware.bankCount != usual.hardware.bankCount ? view.hardware.bankCount : 0;
    stop.picture = !cursor.picture() ? "" : cursor.picture() == Picture::Grid ? "grid" : "rows";
    return stop;
}

} // namespace lanescope
