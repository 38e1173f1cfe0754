#include "ui/kit/controls/question.h"

#include "ui/kit/controls/controls.h"

#include <QMessageBox>

namespace lanescope {

void askQuestion(QWidget* parent, const QString& title, const QString& question, const std::vector<Reply>& replies) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, question, QMessageBox::NoButton, parent);
    box->setObjectName("question");
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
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

} // namespace lanescope
