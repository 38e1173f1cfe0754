#include "ui/kit/controls/card.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/elided_label.h"

#include <QBoxLayout>

namespace lanescope {

Card::Card(const QString& title)
    : m_title(new ElidedLabel("title")), m_header(new QHBoxLayout), m_body(new QVBoxLayout(this)) {
    setRole(this, "card");
    setTitle(title);
    m_title->setMinimumHeight(26);
    m_header->setContentsMargins(16, 6, 10, 4);
    m_header->setSpacing(6);
    m_header->addWidget(m_title);
    m_header->addStretch();
    m_body->setContentsMargins(0, 0, 0, 6);
    m_body->setSpacing(0);
    m_body->addLayout(m_header);
}

void Card::setTitle(const QString& title) {
    m_title->setText(title);
    setAccessibleName(title);
}

void Card::addToHeader(QWidget* widget) {
    m_header->addWidget(widget);
}

void Card::addToBody(QWidget* widget, int stretch) {
    m_body->addWidget(widget, stretch);
}

} // namespace lanescope
