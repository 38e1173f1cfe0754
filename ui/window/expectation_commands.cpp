#include "ui/window/expectation_commands.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/file_dialogs.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QLabel>
#include <QMenu>
#include <QMimeData>

#include <algorithm>

namespace lanescope {
namespace {

constexpr const char* bufferProperty = "buffer";

QString nameOfOutput(const std::string& buffer) {
    return buffer.empty() ? "the result" : toQt(buffer);
}

} // namespace

ExpectationCommands::ExpectationCommands(QWidget* window, QMenu* menu, Session* session, QWidget* dropArea)
    : QObject(window), m_window(window), m_menu(menu), m_session(session), m_dropArea(dropArea) {
    menu->setObjectName("expectations");
    connect(menu, &QMenu::aboutToShow, this, &ExpectationCommands::fillMenu);
    const auto enable = [this] {
        m_menu->setEnabled(m_session->choices.experiment() && !m_session->choices.isReplay());
    };
    enable();
    connect(&session->choices, &Choices::changed, this, enable);
    window->installEventFilter(this);
}

std::vector<std::string> ExpectationCommands::outputs() const {
    constexpr std::size_t mostOutputs = 5;
    std::vector<std::string> names{""};
    const Recording* recording = m_session->cursor.recording().get();
    for (BufferIndex index; recording != nullptr && index < recording->plan.buffers.endKey(); ++index) {
        const Buffer& buffer = recording->plan.buffers[index];
        const bool isResult = recording->plan.result && recording->plan.result->buffer == index;
        if (!isResult && names.size() < mostOutputs && buffer.initial != recording->finalBuffers[index].values) {
            names.push_back(buffer.name);
        }
    }
    return names;
}

void ExpectationCommands::fillMenu() {
    Choices* choices = &m_session->choices;
    m_menu->clear();
    for (const std::string& buffer : outputs()) {
        m_menu->addAction(withoutMnemonics("A file for " + nameOfOutput(buffer) + "…"), this,
                          [this, buffer] { askForFile(buffer); });
    }
    const Recording* recording = m_session->cursor.recording().get();
    for (const KernelSignature& kernel : recording != nullptr ? choices->kernels() : std::vector<KernelSignature>()) {
        if (std::ranges::count(recording->plan.passes, kernel.name, &Pass::kernel) == 0) {
            m_menu->addAction(
                withoutMnemonics("What the kernel " + toQt(kernel.name) + " makes"), this,
                [choices, name = kernel.name] { choices->setExpectation("", Expectation{.part = name}); });
        }
    }
    m_menu->addSeparator();
    for (const auto& [buffer, expectation] : choices->settings().expected) {
        const QString other = expectation.file.empty() ? toQt(expectation.part) : pathText(expectation.file.filename());
        m_menu->addAction(withoutMnemonics("Stop comparing " + nameOfOutput(buffer) + " with " + other), this,
                          [choices, name = buffer] { choices->setExpectation(name, std::nullopt); });
    }
}

void ExpectationCommands::askForFile(const std::string& buffer) {
    askToOpen(
        m_window, "Compare " + nameOfOutput(buffer) + " with",
        {"Numbers, images and kernels (*.npy *.csv *.tsv *.txt *.png *.pgm *.ppm *.bmp *.cl *.cu)", "All files (*)"},
        [this, buffer](const std::filesystem::path& path) {
            m_session->choices.setExpectation(buffer, Expectation{path});
        });
}

void ExpectationCommands::showTargets() {
    m_targets = new QWidget(m_dropArea);
    auto* row = new QHBoxLayout(m_targets);
    row->setContentsMargins(0, 0, 0, 0);
    for (const std::string& buffer : outputs()) {
        QLabel* target = makeParagraph("Drop it here to compare it with " + nameOfOutput(buffer), "dropTarget");
        target->setObjectName("dropTarget");
        target->setProperty(bufferProperty, toQt(buffer));
        target->setAlignment(Qt::AlignCenter);
        target->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        row->addWidget(target, 1);
    }
    m_targets->setGeometry(m_dropArea->rect());
    m_targets->show();
}

bool ExpectationCommands::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type != QEvent::DragEnter && type != QEvent::DragLeave && type != QEvent::Drop) {
        return false;
    }
    auto* drop = type == QEvent::DragLeave ? nullptr : static_cast<QDropEvent*>(event);
    const QList<QUrl> urls = drop != nullptr ? drop->mimeData()->urls() : QList<QUrl>();
    const bool isOneFile = urls.size() == 1 && urls.front().isLocalFile() && m_menu->isEnabled();
    const QWidget* target = type == QEvent::Drop && isOneFile && m_targets != nullptr
                                ? m_targets->childAt(m_targets->mapFrom(m_window, drop->position().toPoint()))
                                : nullptr;
    const QVariant buffer = target != nullptr ? target->property(bufferProperty) : QVariant();
    delete std::exchange(m_targets, nullptr);
    if (type == QEvent::DragEnter && isOneFile) {
        showTargets();
    }
    if (buffer.isValid()) {
        drop->setDropAction(Qt::CopyAction);
        drop->accept();
        m_session->choices.setExpectation(buffer.toString().toStdString(),
                                          Expectation{toPath(urls.front().toLocalFile())});
    }
    return buffer.isValid();
}

} // namespace lanescope
