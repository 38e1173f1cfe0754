#include "tests/support/playing.h"

#include "core/analysis/cost/cost.h"
#include "core/analysis/lineage.h"
#include "core/experiment/cuda/lesson_in_cuda.h"
#include "core/recording/memory.h"
#include "core/recording/shape/shapes.h"
#include "tests/support/running.h"
#include "ui/figure/navigator.h"
#include "ui/figure/page.h"

#include <QGuiApplication>

namespace lanescope {
namespace {

/// Measuring text takes an application, which lives as long as the program.
void requireFonts() {
    static int count = 1;
    static std::string name = "test";
    static std::array arguments{name.data()};
    if (QCoreApplication::instance() == nullptr) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        new QGuiApplication(count, arguments.data());
    }
}

} // namespace

std::string playThrough(const Recording& recording) {
    std::string seen;
    const Timeline timeline(recording, true);
    for (const auto position : timeline.stops()) {
        seen += narrate(recording, position).caption;
        for (const auto group : recording.passes[position.pass].trace->groups) {
            for (const auto& variable : variablesAt(recording, position, group)) {
                seen += variable.values.back();
            }
        }
        const Memory memory(recording, position.pass);
        for (BufferIndex buffer; buffer < recording.plan.buffers.endKey(); ++buffer) {
            seen += memory.at(buffer, 0, position.step).value.value_or(Scalar{}).toString();
        }
    }
    seen += std::to_string(costOfRun(recording).work);
    diagram::Figures(std::make_shared<Recording>(recording)).buildAll();
    const Lineage lineage(recording);
    for (BufferIndex buffer; buffer < recording.plan.buffers.endKey(); ++buffer) {
        if (recording.plan.buffers[buffer].length > 0) {
            seen += std::to_string(lineage.backward(BufferCell{buffer, 0, recording.passes.endKey()}).events.size());
            seen += std::to_string(lineage.forward(BufferCell{buffer, 0, PassIndex()}).events.size());
            seen += nameCell(recording, buffer, 0);
        }
    }
    return seen + findingsOf(recording);
}

void drawAStep(const std::shared_ptr<const Recording>& recording, std::size_t step) {
    using namespace diagram;
    const Timeline timeline(*recording, false);
    if (recording->passes.empty()) {
        return;
    }
    requireFonts();
    const Scene scene(recording);
    const Page page(slideSize, 1);
    for (const Picture picture : {Picture::Rows, Picture::Grid}) {
        const Moment moment{.position = timeline.stops().at(step % timeline.stops().size()),
                            .finding = recording->findings.empty() ? std::nullopt : std::optional<std::size_t>(0),
                            .picture = picture};
        Navigator navigator(scene, moment, page.picture);
        std::ignore = page.draw(headingOf(scene, timeline, moment), &navigator.shown());
        navigator.setViewpoint({.inOverview = true});
        std::ignore = page.draw({}, &navigator.shown());
    }
}

std::vector<RunRequest> smallRunsOfEachKind() {
    const Settings square{.input = TypedInput{"1 2 3\n4 5 6\n7 8 9", {{3, 3}}}};
    std::vector requests{requestFor("transpose/tiled", square), requestFor("image/sampler", square),
                         requestFor("reduce/sequential", {.input = TypedInput{"1 2 3"}}),
                         requestFor("pitfall/missing-barrier")};
    requests[2].experiment = inCuda(requests[2].experiment).value();
    requests[3].seeksCause = true;
    return requests;
}

} // namespace lanescope
