#pragma once

#include "core/program/device_info.h"
#include "ui/kit/controls/file_dialogs.h"

#include <QDialog>
#include <QStringDecoder>

#include <optional>

class QGridLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QProcess;

namespace lanescope {

/// Runs `lanescope capture` on a host program, shows what it prints, and hands over the experiment.
class CaptureDialog : public QDialog {
public:
    CaptureDialog(QWidget* parent, PathHandler open);
    ~CaptureDialog() override;

    /// An empty path leaves the program as it is. A device of another computer counts as none.
    void prepare(const std::filesystem::path& program, const std::optional<DeviceInfo>& device);
    /// While the program runs, it stops the program instead.
    void reject() override;

private:
    QLineEdit* addField(QGridLayout* grid, const QString& label, const char* name, const QString& hint);
    QGridLayout* makeFields();
    [[nodiscard]] QString workingFolder() const;
    [[nodiscard]] QString experimentFolder() const;
    void start();
    void showOutput();
    void finish();
    void updateControls();

    PathHandler m_open;
    QStringList m_deviceWords;
    QProcess* m_process;
    QLineEdit* m_program = nullptr;
    QLineEdit* m_arguments = nullptr;
    QLineEdit* m_workingFolder = nullptr;
    QLineEdit* m_experimentFolder = nullptr;
    QLineEdit* m_kernels = nullptr;
    QLineEdit* m_launches = nullptr;
    QPlainTextEdit* m_output;
    QLabel* m_status;
    QPushButton* m_close;
    QPushButton* m_start;
    QStringDecoder m_decoder{QStringDecoder::Utf8};
};

} // namespace lanescope
