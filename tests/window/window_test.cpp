#include "tests/window/window_test.h"

#include "core/recording/file/recording_file.h"
#include "ui/kit/controls/controls.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QMenu>
#include <QMimeData>
#include <QScrollArea>
#include <QSettings>
#include <QStandardPaths>
#include <QTest>

void PrintTo(const QString& text, std::ostream* out) { // NOLINT(readability-identifier-naming)
    *out << '"' << text.toStdString() << '"';
}

namespace lanescope {
namespace {

/// Only a broken test waits this long.
constexpr int longestWaitMilliseconds = 45'000;

void scrollIntoView(QWidget* widget) {
    for (QWidget* parent = widget->parentWidget(); parent != nullptr; parent = parent->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(parent); area != nullptr && area->window() == widget->window()) {
            area->ensureWidgetVisible(widget);
        }
    }
}

std::filesystem::path recordingFileOf(const std::string& lesson) {
    static const ScratchFolder recordings;
    std::filesystem::path file = recordings.path() / (lesson + ".lanescope");
    if (create_directories(file.parent_path()) || !exists(file)) {
        // An engine of its own, since some tests count the helpers or kill them.
        Engine engine;
        const Experiment experiment = openExperiment(lesson);
        const auto recording = engine.run({.experiment = experiment, .device = engine.findDevice()});
        saveRecording(file, {recording, engine.time(*recording), experiment.explanation});
    }
    return file;
}

} // namespace

void WindowTest::TearDown() {
    if (const char* shots = std::getenv("LANESCOPE_SCREENSHOTS"); shots != nullptr && m_window) {
        m_window->screen()->grabWindow(0).save(
            QString("%1/%2.png").arg(shots, testing::UnitTest::GetInstance()->current_test_info()->name()));
    }
    quit();
    restoreDrivers();
    QSettings().clear();
    QDir(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)).removeRecursively();
}

void WindowTest::openWindow(const WindowOptions& options) {
    m_window = std::make_unique<MainWindow>(options);
    m_window->show();
    waitUntil([this] { return m_window->windowHandle()->isExposed(); });
}

void WindowTest::start(const WindowOptions& options) {
    openWindow(options);
    settle();
}

void WindowTest::startRecorded(const std::string& target) {
    const std::filesystem::path file = recordingFileOf(target);
    hideDrivers();
    start({.target = file});
}

void WindowTest::hideDrivers() const {
    qputenv("OCL_ICD_VENDORS", m_folder.path().c_str());
}

void WindowTest::restoreDrivers() const {
    qputenv("OCL_ICD_VENDORS", m_vendors);
}

void WindowTest::settle() {
    waitUntil([this] { return session().runs.isIdle() && !session().devices.isScanning(); });
    QCoreApplication::processEvents();
}

void WindowTest::waitUntil(const std::function<bool()>& condition, std::source_location place) {
    if (!QTest::qWaitFor(condition, longestWaitMilliseconds)) {
        throw std::runtime_error("Waited in vain at " + std::string(place.file_name()) + ":" +
                                 std::to_string(place.line()));
    }
}

QList<QWidget*> WindowTest::all(const QString& name) const {
    QList<QWidget*> widgets = m_window->findChildren<QWidget*>(name);
    widgets.removeIf([](const QWidget* widget) { return !widget->isVisible(); });
    return widgets;
}

QWidget* WindowTest::find(const QString& name) const {
    if (!QTest::qWaitFor([&] { return !all(name).isEmpty(); }, longestWaitMilliseconds)) {
        throw std::runtime_error("Nothing named " + name.toStdString() + " is shown");
    }
    return all(name).front();
}

QString WindowTest::textOf(const QString& name) const {
    const QWidget* widget = find(name);
    return widget->property(widget->inherits("QComboBox") ? "currentText" : "text").toString();
}

QWindow* WindowTest::keyboardWindow() const {
    QWidget* top = QApplication::activeModalWidget() != nullptr ? QApplication::activeModalWidget() : m_window.get();
    // There is no window manager to hand the focus over.
    if (QApplication::activePopupWidget() == nullptr && QGuiApplication::focusWindow() != top->windowHandle()) {
        waitUntil([top] { return top->windowHandle()->isExposed(); });
        top->activateWindow();
        waitUntil([top] { return QGuiApplication::focusWindow() == top->windowHandle(); });
    }
    return top->windowHandle();
}

void WindowTest::press(int key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(keyboardWindow(), static_cast<Qt::Key>(key), modifiers);
}

void WindowTest::type(const QString& text) {
    for (const QChar letter : text) {
        QTest::keyClick(keyboardWindow(), letter.toLatin1());
    }
}

void WindowTest::click(QWidget* widget, std::optional<QPoint> place) {
    QWidget* top = widget->window();
    waitUntil([top] { return top->windowHandle()->isExposed(); });
    QCoreApplication::processEvents();
    scrollIntoView(widget);
    QTest::mouseClick(top->windowHandle(), Qt::LeftButton, {},
                      widget->mapTo(top, place.value_or(widget->rect().center())));
}

void WindowTest::click(const QString& name) {
    std::ignore = keyboardWindow();
    click(find(name));
}

void WindowTest::fill(const QString& name, const QString& text) {
    std::ignore = keyboardWindow();
    QWidget* field = find(name);
    click(field, QPoint(14, field->height() / 2));
    press(Qt::Key_A, Qt::ControlModifier);
    type(text);
}

void WindowTest::choose(const QString& name, const QString& entry) {
    auto* box = qobject_cast<QComboBox*>(find(name));
    if (box == nullptr || box->findText(entry) < 0) {
        throw std::runtime_error(name.toStdString() + " does not offer " + entry.toStdString());
    }
    std::ignore = keyboardWindow();
    click(box, QPoint(box->width() - 12, box->height() / 2));
    QAbstractItemView* list = box->view();
    waitUntil([list] { return list->isVisible(); });
    const QModelIndex index = box->model()->index(box->findText(entry), 0);
    list->scrollTo(index);
    // The list ignores a release that follows its opening with no movement between.
    const QPoint place = list->visualRect(index).center();
    for (const int away : {-20, 0}) {
        QTest::mouseMove(list->window()->windowHandle(),
                         list->viewport()->mapTo(list->window(), place + QPoint(away, 0)));
    }
    click(list->viewport(), place);
}

void WindowTest::chooseFromMenu(const QString& entry) {
    waitUntil([] { return qobject_cast<QMenu*>(QApplication::activePopupWidget()) != nullptr; });
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    const QList<QAction*> actions = menu->actions();
    const auto action =
        std::ranges::find_if(actions, [&entry](const QAction* each) { return each->text().startsWith(entry); });
    if (action == actions.end()) {
        throw std::runtime_error("The menu does not offer " + entry.toStdString());
    }
    click(menu, menu->actionGeometry(*action).center());
}

void WindowTest::chooseFile(const std::filesystem::path& path) {
    QWidget* name = find("fileNameEdit");
    // The dialog may have selected the file that it proposed, and would take that before the name.
    name->window()->findChild<QAbstractItemView*>("listView")->clearSelection();
    // Typed keys carry only ASCII, and the folder's name has an accent.
    name->setProperty("text", pathText(path));
    press(Qt::Key_Return);
    waitUntil([this] { return all("fileNameEdit").isEmpty(); });
    QCoreApplication::processEvents();
}

void WindowTest::chooseLesson(const QString& search) {
    click("lessonPicker");
    type(search);
    press(Qt::Key_Return);
    settle();
}

void WindowTest::chooseDevice(const QString& namePart) {
    click("devicePicker");
    for (QWidget* row : all("device")) {
        if (row->accessibleName().contains(namePart)) {
            return click(row);
        }
    }
    throw std::runtime_error("No device is named " + namePart.toStdString());
}

void WindowTest::letFall(const std::filesystem::path& file) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(pathText(file))});
    const QPoint place = m_window->rect().center();
    QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(m_window->windowHandle(), &enter);
    QDropEvent dropped(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(m_window->windowHandle(), &dropped);
}

void WindowTest::drop(const std::filesystem::path& file) {
    letFall(file);
    settle();
}

const Recording& WindowTest::recording() const {
    if (!cursor().recording()) {
        throw std::runtime_error("Nothing ran: " + session().runs.failure().value_or(RunFailure()).message);
    }
    return *cursor().recording();
}

std::vector<double> WindowTest::result() const {
    std::vector<double> numbers;
    numbers.reserve(recording().result.size());
    for (std::size_t index = 0; index < recording().result.size(); ++index) {
        numbers.push_back(recording().result[index].toDouble());
    }
    return numbers;
}

} // namespace lanescope
