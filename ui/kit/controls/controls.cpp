#include "ui/kit/controls/controls.h"

#include <QComboBox>
#include <QLayout>
#include <QLineEdit>
#include <QListView>
#include <QLocale>
#include <QMenu>
#include <QScreen>
#include <QScrollArea>
#include <QShortcut>
#include <QStyle>
#include <QWheelEvent>

namespace lanescope {
namespace {

/// The wheel scrolls the page. Otherwise it would change each choice that passes under the pointer.
class StillComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace

QString toQt(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

QString pathText(const std::filesystem::path& path) {
    return toQt(path.native());
}

std::filesystem::path toPath(const QString& text) {
    return text.toStdString();
}

QString groupedNumber(std::uint64_t number) {
    return QLocale(QLocale::English).toString(static_cast<qulonglong>(number));
}

std::optional<std::uint64_t> wholeNumberIn(const QString& text) {
    bool valid = false;
    const qulonglong number = QLocale(QLocale::English).toULongLong(text, &valid);
    return valid ? std::optional<std::uint64_t>(number) : std::nullopt;
}

QString counted(std::uint64_t number, const QString& noun) {
    return groupedNumber(number) + ' ' + noun + (number == 1 ? "" : "s");
}

QString withoutMnemonics(QString text) {
    return text.replace('&', "&&");
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

void setRole(QWidget* widget, const char* role) {
    widget->setProperty("role", QString(role));
    if (const std::string_view name = role; name == "code" || name == "formula" || name == "changed") {
        // A style sheet cannot turn ligatures off, but it keeps what it does not set.
        QFont unshaped;
        unshaped.setStyleStrategy(QFont::PreferNoShaping);
        widget->setFont(unshaped);
    }
    // A style sheet does not notice properties changing.
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        widget->updateGeometry();
    }
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setRole(label, role);
    return label;
}

QLabel* makeParagraph(const QString& text, const char* role) {
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(true);
    // One very long word must not widen the window.
    label->setMinimumWidth(1);
    return label;
}

QPushButton* makeButton(const QString& text, const char* name, const char* role) {
    auto* button = new QPushButton(withoutMnemonics(text));
    button->setObjectName(name);
    button->setAutoDefault(true);
    button->setFocusPolicy(Qt::TabFocus);
    setRole(button, role);
    return button;
}

QPoint placeBelow(const QWidget* anchor, QSize popup) {
    const QPoint below = anchor->mapToGlobal(QPoint(0, anchor->height() + 4));
    const QRect screen = anchor->screen()->availableGeometry();
    const int right = std::min(screen.right(), anchor->window()->geometry().right() - 8);
    const bool fitsBelow = below.y() + popup.height() <= screen.bottom();
    return {std::max(screen.left(), std::min(below.x(), right - popup.width())),
            std::max(screen.top(), fitsBelow ? below.y() : below.y() - anchor->height() - 8 - popup.height())};
}

void attachMenu(QPushButton* button, QMenu* menu) {
    menu->setAttribute(Qt::WA_NoMouseReplay);
    QObject::connect(button, &QPushButton::clicked, menu,
                     [button, menu] { menu->popup(placeBelow(button, menu->sizeHint())); });
}

QShortcut* addShortcut(QWidget* owner, const QList<QKeySequence>& keys, const std::function<void()>& action) {
    auto* shortcut = new QShortcut(owner);
    shortcut->setKeys(keys);
    QObject::connect(shortcut, &QShortcut::activated, shortcut, action);
    return shortcut;
}

QComboBox* makeComboBox(const QString& name, const QString& accessibleName) {
    auto* box = new StillComboBox;
    box->setObjectName(name);
    box->setAccessibleName(accessibleName);
    // The list that comes with a combo box ignores the style sheet.
    auto* list = new QListView;
    list->setUniformItemSizes(true);
    box->setView(list);
    box->setMaxVisibleItems(16);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setFocusPolicy(Qt::TabFocus);
    return box;
}

QLineEdit* makeLineEdit(const QString& name, const QString& accessibleName) {
    auto* edit = new QLineEdit;
    edit->setObjectName(name);
    edit->setAccessibleName(accessibleName);
    return edit;
}

QFrame* makeFrame(const char* role) {
    auto* frame = new QFrame;
    setRole(frame, role);
    return frame;
}

QScrollArea* makeScrollingPage(QLayout* layout) {
    auto* page = new QWidget;
    setRole(page, "page");
    page->setLayout(layout);
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidget(page);
    return area;
}

void clearLayout(QLayout* layout) {
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        } else if (item->layout() != nullptr) {
            clearLayout(item->layout());
        }
    }
}

} // namespace lanescope
