#include "ui/kit/theme/widget_theme.h"

#include "ui/kit/theme/style_sheet.h"

#include <QAbstractButton>
#include <QCoreApplication>
#include <QPointer>
#include <QVariant>
#include <QWidget>

namespace lanescope {
namespace {

constexpr const char* themeProperty = "lanescopeTheme";

QEvent::Type themeEventType() {
    static const auto type = static_cast<QEvent::Type>(QEvent::registerEventType());
    return type;
}

class ThemeFollower : public QObject {
public:
    ThemeFollower(QWidget* widget, std::function<void(const Theme&)> apply)
        : QObject(widget), m_widget(widget), m_apply(std::move(apply)), m_applied(themeOf(widget)) {
        m_apply(m_applied);
        widget->installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        // A widget is often built before it has a parent, and so before it can know its theme.
        const bool mayDiffer = event->type() == themeEventType() || event->type() == QEvent::Polish;
        if (mayDiffer && themeOf(m_widget) != m_applied) {
            m_applied = themeOf(m_widget);
            m_apply(m_applied);
        }
        return false;
    }

private:
    QWidget* m_widget;
    std::function<void(const Theme&)> m_apply;
    Theme m_applied;
};

} // namespace

const Theme& themeOf(const QWidget* widget) {
    for (; widget != nullptr; widget = widget->parentWidget()) {
        if (const auto theme = widget->property(themeProperty).value<std::shared_ptr<const Theme>>()) {
            return *theme;
        }
    }
    static const Theme fallback = Theme::light();
    return fallback;
}

void setTheme(QWidget* window, const Theme& theme) {
    const auto kept = std::make_shared<const Theme>(theme);
    window->setProperty(themeProperty, QVariant::fromValue(kept));
    window->setPalette(paletteOf(*kept));
    window->setStyleSheet(styleSheetOf(*kept));

    const QList<QWidget*> children = window->findChildren<QWidget*>();
    QList<QPointer<QWidget>> widgets(children.begin(), children.end());
    widgets.append(window);
    for (const QPointer<QWidget>& widget : widgets) {
        if (!widget) {
            continue;
        }
        if (qobject_cast<QAbstractButton*>(widget) != nullptr) {
            // One that was measured while the style sheet was changing has kept the plain style's size.
            QEvent restyled(QEvent::StyleChange);
            QCoreApplication::sendEvent(widget, &restyled);
        }
        QEvent event(themeEventType());
        QCoreApplication::sendEvent(widget, &event);
        widget->update();
    }
}

void followTheme(QWidget* widget, std::function<void(const Theme&)> apply) {
    new ThemeFollower(widget, std::move(apply));
}

} // namespace lanescope
