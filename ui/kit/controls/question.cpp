#include "ui/kit/controls/question.h"

#include "ui/kit/controls/controls.h"

#include <QMessageBox>

namespace lanescope {
namespace {

QMessageBox* makeMessageBox(QWidget* parent, const QString& title, const QString& text, const char* name) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, text, QMessageBox::NoButton, parent);
    box->setObjectName(name);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    return box;
}

} // namespace

void askQuestion(QWidget* parent, const QString& title, const QString& question, const std::vector<Reply>& replies) {
    QMessageBox* box = makeMessageBox(parent, title, question, "question");
    QPushButton* usual = makeButton("Cancel", "cancelQuestion");
    box->addButton(usual, QMessageBox::RejectRole);
    for (const Reply& reply : replies) {
        QPushButton* button = makeButton(reply.text, reply.name);
        box->addButton(button, QMessageBox::AcceptRole);
        QObject::connect(button, &QPushButton::clicked, parent, reply.action);
        usual = reply.isDefault ? button : usual;
    }
    setRole(usual, "primary");
    box->setDefaultButton(usual);
    box->open();
}

void tellNotSaved(QWidget* parent, const QString& reason) {
    QMessageBox* box = makeMessageBox(parent, "Not saved", reason, "notSaved");
    box->addButton(makeButton("Close", "closeNotSaved", "primary"), QMessageBox::RejectRole);
    box->open();
}

} // namespace lanescope
