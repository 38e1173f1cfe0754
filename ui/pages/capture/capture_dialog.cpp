#include "ui/pages/capture/capture_dialog.h"

#include "core/capture/selection.h"
#include "ui/kit/controls/controls.h"

#include <QCoreApplication>
#include <QDir>
#include <QGridLayout>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>

#include <unistd.h>

namespace lanescope {
namespace {

constexpr int shownOutputLines = 2000;
constexpr qsizetype longestShownOutput = 1 << 14;

QString typedPath(const QLineEdit* field) {
    const QString text = field->text().trimmed();
    return text == "~" || text.startsWith("~/") ? QDir::homePath() + text.mid(1) : text;
}

} // namespace

CaptureDialog::CaptureDialog(QWidget* parent, PathHandler open)
    : QDialog(parent), m_open(std::move(open)), m_process(new QProcess(this)), m_output(new QPlainTextEdit),
      m_status(makeParagraph({}, "remark")), m_close(makeButton({}, "closeCapture")),
      m_start(makeButton("Capture", "startCapture", "primary")) {
    setObjectName("captureDialog");
    setWindowTitle("Capture a host program");
    m_status->setObjectName("captureStatus");
    m_status->hide();
    m_output->setObjectName("captureOutput");
    m_output->setAccessibleName("What the program prints");
    m_output->setPlaceholderText("What the program prints appears here.");
    m_output->setReadOnly(true);
    m_output->setMaximumBlockCount(shownOutputLines);
    setRole(m_output, "code");
    m_start->setDefault(true);

    auto* footer = new QHBoxLayout;
    footer->addWidget(makeLabel(
        QString("At most %1 launches and %2 GiB").arg(mostCapturedLaunches).arg(mostCapturedBytes >> 30), "muted"));
    footer->addStretch();
    footer->addWidget(m_close);
    footer->addWidget(m_start);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 14);
    column->setSpacing(12);
    column->addWidget(makeParagraph("Runs your OpenCL or CUDA program, and opens what it launched."));
    column->addLayout(makeFields());
    column->addWidget(m_output, 1);
    column->addWidget(m_status);
    column->addLayout(footer);

    m_process->setStandardInputFile(QProcess::nullDevice());
    // Away from any terminal, a script's children stop with it.
    m_process->setChildProcessModifier([] { ::setsid(); });
    connect(m_process, &QProcess::readyReadStandardError, this, &CaptureDialog::showOutput);
    connect(m_process, &QProcess::stateChanged, this, &CaptureDialog::updateControls);
    connect(m_process, &QProcess::finished, this, &CaptureDialog::finish);
    connect(m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            m_status->setText(QString("Cannot start in %1. %2.").arg(workingFolder(), m_process->errorString()));
        }
    });
    connect(m_program, &QLineEdit::textChanged, this, &CaptureDialog::updateControls);
    connect(m_close, &QPushButton::clicked, this, &CaptureDialog::reject);
    connect(m_start, &QPushButton::clicked, this, &CaptureDialog::start);
    updateControls();
    m_program->setFocus();
    resize(QSize(fontMetrics().height() * 42, fontMetrics().height() * 42).boundedTo(parent->size()));
}

CaptureDialog::~CaptureDialog() {
    // Killing the command, as QProcess would, would leave the program running.
    m_process->disconnect(this);
    m_process->terminate();
    m_process->waitForFinished();
}

void CaptureDialog::prepare(const std::filesystem::path& program, const std::optional<DeviceInfo>& device) {
    if (!program.empty()) {
        m_program->setText(pathText(program));
    }
    m_deviceWords =
        device && device->host.empty() ? QStringList{"--device", QString::number(device->index)} : QStringList();
}

void CaptureDialog::reject() {
    if (m_process->state() == QProcess::NotRunning) {
        QDialog::reject();
    } else {
        m_process->terminate();
    }
}

QLineEdit* CaptureDialog::addField(QGridLayout* grid, const QString& label, const char* name, const QString& hint) {
    QLineEdit* field = makeLineEdit(name, label);
    field->setPlaceholderText(hint);
    const int row = grid->rowCount();
    grid->addWidget(makeLabel(label), row, 0);
    grid->addWidget(field, row, 1, 1, m_program == nullptr ? 1 : 2);
    connect(m_process, &QProcess::stateChanged, field,
            [field](QProcess::ProcessState state) { field->setReadOnly(state != QProcess::NotRunning); });
    return field;
}

QGridLayout* CaptureDialog::makeFields() {
    auto* grid = new QGridLayout;
    grid->setSpacing(8);
    grid->setColumnStretch(1, 1);
    m_program = addField(grid, "Program", "captureProgram", "A program, a .py script or a .cu file");
    QPushButton* choose = makeButton("Choose…", "chooseProgram");
    grid->addWidget(choose, grid->rowCount() - 1, 2);
    connect(choose, &QPushButton::clicked, this, [this] {
        askToOpen(this, "Choose the program", {"All files (*)"},
                  [this](const std::filesystem::path& path) { m_program->setText(pathText(path)); });
    });
    m_arguments =
        addField(grid, "Arguments", "captureArguments", "None. For a .cu file, further sources, -I and -D come first");
    m_workingFolder = addField(grid, "Run in", "captureWorkingFolder", "The program's folder");
    m_experimentFolder = addField(grid, "Save in", "captureFolder", "A new folder named capture, where it runs");
    m_kernels = addField(grid, "Kernels", "captureKernels", "All, or names such as: reduce, scan");
    m_launches = addField(grid, "Launches", "captureLaunches", "All, or a range such as: 3-10");
    return grid;
}

QString CaptureDialog::workingFolder() const {
    const QString typed = typedPath(m_workingFolder);
    return typed.isEmpty() ? QFileInfo(typedPath(m_program)).absolutePath() : QDir(typed).absolutePath();
}

QString CaptureDialog::experimentFolder() const {
    if (QString typed = typedPath(m_experimentFolder); !typed.isEmpty()) {
        return typed;
    }
    const QDir folder(workingFolder());
    QString name = "capture";
    for (int number = 2;
         folder.exists(name) && (!QFileInfo(folder, name).isDir() || !QDir(folder.filePath(name)).isEmpty());
         ++number) {
        name = QString("capture-%1").arg(number);
    }
    return name;
}

void CaptureDialog::start() {
    // The window replays it.
    QStringList words{"capture", "--json", "--no-replay", "--output", experimentFolder()};
    words << m_deviceWords;
    for (const QString& kernel : m_kernels->text().replace(',', ' ').split(' ', Qt::SkipEmptyParts)) {
        words << "--kernel" << kernel;
    }
    if (const QString range = m_launches->text().remove(' '); !range.isEmpty()) {
        words << "--launches=" + range;
    }
    const QFileInfo program(typedPath(m_program));
    words << "--";
    if (program.suffix() == "py" && !program.isExecutable()) {
        words << "python3";
    }
    words << (program.isFile() ? program.absoluteFilePath() : program.filePath());
    m_output->clear();
    m_status->setText("The program is running. If it hangs, stop it: what it has launched is kept.");
    m_status->show();
    m_process->setWorkingDirectory(workingFolder());
    m_process->start(QCoreApplication::applicationDirPath() + "/lanescope",
                     words + QProcess::splitCommand(m_arguments->text()));
}

void CaptureDialog::showOutput() {
    m_output->moveCursor(QTextCursor::End);
    m_output->insertPlainText(m_decoder(m_process->readAllStandardError().right(longestShownOutput)));
}

void CaptureDialog::finish() {
    const QJsonObject report = QJsonDocument::fromJson(m_process->readAllStandardOutput()).object();
    const QString experiment = report["experiment"].toString();
    QStringList sentences{experiment.isEmpty() ? "Nothing was captured." : "Captured in " + experiment + "."};
    for (const auto& note : report["notes"].toArray()) {
        sentences << note.toString();
    }
    sentences << report["error"].toString();
    m_status->setText(sentences.join(' ').remove('`').trimmed());
    if (!experiment.isEmpty()) {
        // A CUDA program may run nowhere else, so what it printed stays in view.
        if (QFileInfo(typedPath(m_program)).suffix() != "cu") {
            accept();
        }
        m_open(toPath(QDir(m_process->workingDirectory()).absoluteFilePath(experiment)));
    }
}

void CaptureDialog::updateControls() {
    const bool runs = m_process->state() != QProcess::NotRunning;
    m_close->setText(runs ? "Stop the program" : "Close");
    m_start->setEnabled(!runs && !typedPath(m_program).isEmpty());
}

} // namespace lanescope
