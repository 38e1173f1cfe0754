#pragma once

#include "core/experiment/definition.h"
#include "ui/model/documents.h"
#include "ui/model/session.h"

#include <QDialog>

class QBoxLayout;
class QLabel;

namespace lanescope {

/// Sources, buffers, passes and reference of the open experiment, as a form. For a bare file they start as proposed.
class LaunchForm : public QDialog {
    Q_OBJECT

public:
    /// Throws InputError if the session's experiment cannot be described.
    LaunchForm(Session* session, Documents* documents, QWidget* parent);

signals:
    /// The experiment has been run as the form describes it, and the user wants it in a file.
    void saveRequested();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    /// Starts from the launch that was kept, if there is one, and adds a row that says so to `column`.
    void restoreDraft(QBoxLayout* column);
    void rebuild();
    void inspect();
    void adoptKernels(std::vector<KernelSignature> kernels);
    bool apply();
    void complain(const QString& message);
    [[nodiscard]] Experiment experiment() const;

    Session* m_session;
    Documents* m_documents;
    Experiment m_original;
    spec::Definition m_definition;
    /// What it would be had the user changed nothing.
    spec::Definition m_untouched;
    std::vector<KernelSignature> m_kernels;
    QBoxLayout* m_sections;
    QLabel* m_complaint;
    Job m_inspection;
};

} // namespace lanescope
