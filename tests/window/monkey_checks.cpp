// What the monkey expects of the window.

#include "core/base/files.h"
#include "core/engine/engine.h"
#include "tests/support/devices.h"
#include "tests/window/monkey.h"
#include "ui/figure/scene.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/picker.h"
#include "ui/model/other_computer.h"
#include "ui/pages/compare/compare_page.h"
#include "ui/panels/diagram/diagram_view.h"
#include "ui/panels/toolbar/device_picker.h"

#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QScreen>
#include <QToolTip>

namespace lanescope {
namespace {

std::optional<Plan> planOfChoices(const Session& session) {
    try {
        const auto signaturesOf = [&](const ProgramSource&) { return session.choices.kernels(); };
        // It starts no helper unless a plan needs one, and none outlives the check.
        Engine engine;
        const DeviceInfo& device = session.devices.current().value();
        return makePlan(session.choices.experiment().value(), session.choices.settings(), signaturesOf, device,
                        engine.planRunner(device));
    } catch (const Error&) {
        return std::nullopt;
    }
}

bool blamesAKill(const RunFailure& failure) {
    return failure.message.find("killed") != std::string::npos;
}

bool isEdited(const Experiment& experiment) {
    return std::ranges::any_of(experiment.sources, [](const SourceFile& file) {
        return !file.path.empty() && readFile(file.path, 1 << 20) != file.text;
    });
}

/// As opposed to one that the choices themselves explain.
bool hasPassingFailure(const Session& session) {
    const std::optional<RunFailure>& failure = session.runs.failure();
    return failure && (failure->cause != RunFailure::Cause::BadInput || blamesAKill(*failure));
}

void expectRunOfChoices(const Session& session) {
    const Cursor& cursor = session.cursor;
    ASSERT_NE(session.runs.failure().has_value(), cursor.recording() != nullptr);
    if (session.choices.isReplay()) {
        ASSERT_TRUE(cursor.recording());
        EXPECT_TRUE(cursor.recording()->notes.at(0).text.starts_with("This is a saved recording"));
        return;
    }
    ASSERT_TRUE(session.choices.experiment() && session.devices.current());
    const std::optional<Plan> plan = planOfChoices(session);
    SCOPED_TRACE(session.choices.experiment().value().id + " on " + session.devices.current().value().name);
    if (const std::optional<RunFailure>& failure = session.runs.failure()) {
        EXPECT_TRUE(!plan || !failure->diagnostics.empty() || isEdited(session.choices.experiment().value()))
            << failure->message;
        EXPECT_FALSE(blamesAKill(*failure)) << failure->message;
        return;
    }
    const Recording& shown = *cursor.recording();
    ASSERT_TRUE(plan);
    // Its number may have changed since, if a driver was killed during a scan.
    EXPECT_EQ(shown.device.name, session.devices.current().value().name);
    EXPECT_TRUE(shown.plan.source == plan->source);
    EXPECT_EQ(shown.plan.words, plan->words);
    EXPECT_TRUE(std::ranges::equal(shown.plan.buffers, plan->buffers, {}, &Buffer::initial, &Buffer::initial));
    EXPECT_TRUE(shown.passes.empty() || shown.passes.front().checkedGroups > 0) << "it ran without guards";
}

/// A failure may take many tries to repeat, so it leaves its evidence.
void expectSamePicture(const QImage& kept, const QImage& fresh) {
    if (kept != fresh) {
        const QString name = QDir::temp().filePath("lanescope-monkey-%1.png");
        kept.save(name.arg("kept"));
        fresh.save(name.arg("fresh"));
        ADD_FAILURE() << "The picture is stale: see " << name.arg("*").toStdString();
    }
}

} // namespace

ComparePage* Monkey::comparePage() const {
    return window().findChild<ComparePage*>();
}

void Monkey::settleAll() {
    // The end of one run may start another, on the next turn of the event loop.
    const auto isIdle = [](const Session& each) { return each.runs.isIdle() && !each.devices.isScanning(); };
    waitUntil([&] {
        QCoreApplication::processEvents();
        return isIdle(session()) && (comparePage() == nullptr || isIdle(comparePage()->comparison().secondSession())) &&
               (all("checkAnswer").isEmpty() || textOf("checkAnswer") == "Check");
    });
}

void Monkey::checkPicture() {
    settleAll();
    // What a kill or a cancel has cost, trying again must bring back.
    for (Session* each :
         {&session(), comparePage() != nullptr ? &comparePage()->comparison().secondSession() : nullptr}) {
        if (each != nullptr && !each->devices.current()) {
            each->devices.look();
            settleAll();
        }
    }
    if (hasPassingFailure(session()) ||
        (comparePage() != nullptr && hasPassingFailure(comparePage()->comparison().secondSession()))) {
        session().runs.rerun();
        settleAll();
    }

    expectRunOfChoices(session());
    checkControls();
    if (ComparePage* page = comparePage()) {
        SCOPED_TRACE("the second side");
        const Session& second = page->comparison().secondSession();
        expectRunOfChoices(second);
        if (page->comparison().kind() == Comparison::Kind::Devices) {
            EXPECT_EQ(second.choices.experiment().value().id, session().choices.experiment().value().id);
            EXPECT_TRUE(second.choices.settings() == session().choices.settings());
        }
    }
    checkDiagrams();
    countPicture();
}

void Monkey::countPicture() {
    ++m_tally.picturesChecked;
    m_tally.inLectures +=
        window().isFullScreen() && window().findChild<QWidget*>("lectureBar")->isVisibleTo(window().centralWidget())
            ? 1
            : 0;
    if (cursor().recording()) {
        m_tally.inCuda += recording().program->language == Language::Cuda ? 1 : 0;
        m_tally.fromAfar += recording().device.host.empty() ? 0 : 1;
    }
    const auto showsGrid = [](const DiagramView* view) {
        return view->isVisible() && view->navigator() != nullptr && view->navigator()->values().kind() == Picture::Grid;
    };
    m_tally.grids += std::ranges::any_of(window().findChildren<DiagramView*>(), showsGrid) ? 1 : 0;
}

void Monkey::checkControls() {
    const auto wordsOf = [this](const char* picker) {
        return static_cast<Picker*>(window().findChild<QWidget*>(picker))->valueText();
    };
    EXPECT_TRUE(wordsOf("lessonPicker").endsWith(toQt(session().choices.experiment().value().title)));
    EXPECT_EQ(all("progress").size(), 0);
    if (!window().isFullScreen() && comparePage() == nullptr) {
        EXPECT_EQ(all("failure").isEmpty(), cursor().recording() != nullptr);
        EXPECT_EQ(all("verdict").isEmpty(), cursor().recording() == nullptr);
    }
    if (!cursor().recording()) {
        return;
    }
    EXPECT_EQ(wordsOf("devicePicker"), shortNameOf(recording().device, recording().plan.source.schedule));
    for (const auto& [name, value] : recording().plan.words) {
        for (const QWidget* field : all("parameter:" + toQt(name))) {
            // A field that is being typed in has not been applied yet.
            if (const auto* box = qobject_cast<const QComboBox*>(field); box != nullptr && !box->isEditable()) {
                EXPECT_EQ(box->currentText(), toQt(value)) << name;
            }
        }
    }
    for (const QWidget* button : all("everyStatement")) {
        EXPECT_EQ(button->property("checked").toBool(), cursor().everyStatement());
    }
}

void Monkey::checkDiagrams() {
    for (QWidget* play : all("play")) {
        if (play->accessibleName() == "Pause") {
            static_cast<QPushButton*>(play)->click();
        }
    }
    waitUntil([this] { return cursor().phase() == 1; });

    // What the display holds is what a repaint would give, so no update was missed.
    waitUntil([this] {
        QToolTip::hideText();
        const QRect seen = window().geometry().intersected(window().screen()->geometry());
        const auto pixelsOf = [](const QPixmap& map) { return map.toImage().convertToFormat(QImage::Format_RGB32); };
        return std::ranges::all_of(window().findChildren<DiagramView*>(), [&](const DiagramView* view) {
            const QRect area = view->visibleRegion().boundingRect().translated(view->mapToGlobal(QPoint())) & seen;
            return area.isEmpty() ||
                   pixelsOf(window().screen()->grabWindow(0, area.x(), area.y(), area.width(), area.height())) ==
                       pixelsOf(window().grab(area.translated(-window().geometry().topLeft())));
        });
    });

    for (DiagramView* view : window().findChildren<DiagramView*>()) {
        const Recording* drawn = view->scene() != nullptr ? &view->scene()->recording() : nullptr;
        const bool isSecond =
            comparePage() != nullptr && drawn == comparePage()->comparison().secondSession().cursor.recording().get();
        EXPECT_TRUE(isSecond || drawn == cursor().recording().get());
        if (view->isVisible() && all("cellEditor").isEmpty()) {
            // This makes a view draw afresh the layer that it keeps between frames.
            const QImage kept = view->grab().toImage();
            emit cursor().costViewChanged();
            expectSamePicture(kept, view->grab().toImage());
        }
    }
}

void Monkey::closeWindow() {
    window().close();
    quit();
    ++m_tally.closings;
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    EXPECT_EQ(childProcesses(""), m_bystanders) << "a helper outlives the window";
    EXPECT_EQ(m_server.processesLeft(), std::vector<std::string>());
    for (const QWidget* widget : QApplication::allWidgets()) {
        // Those two are Qt's own.
        EXPECT_TRUE(widget->windowType() == Qt::ToolTip || widget->windowType() == Qt::Desktop)
            << widget->metaObject()->className() << " outlives the window";
    }
}

void Monkey::returnToFirstLesson() {
    leaveTeaching();
    session().devices.otherComputer().hangUp();
    settleAll();
    session().choices.open("reduce/sequential", Settings());
    checkPicture();
    waitUntil([this] { return !session().timing.isAwaited(); });
    dismissDialogs();
}

} // namespace lanescope
