#include "ui/panels/transport/transport_button.h"

#include "ui/kit/theme/widget_theme.h"

#include <QPainter>
#include <QPainterPath>

namespace lanescope {
namespace {

/// The symbols are drawn for a button this wide.
constexpr double transportButtonSide = 34;

/// As debuggers draw them: an arrow into, over or out of a dot.
QPainterPath foldArrowOf(TransportButton::Symbol symbol) {
    QPainterPath line;
    if (symbol == TransportButton::Symbol::Over) {
        line.moveTo(-7.5, 1);
        line.cubicTo(-5, -8, 4, -8, 7, 0);
        line.addPolygon(QPolygonF({{2, -0.6}, {7.3, 0.6}, {8.2, -4.8}}));
    } else {
        const double tip = symbol == TransportButton::Symbol::Into ? 1.5 : -8;
        const double barbs = symbol == TransportButton::Symbol::Into ? -2.5 : -4;
        line.moveTo(0, -8);
        line.lineTo(0, 1.5);
        line.addPolygon(QPolygonF({{-4.2, barbs}, {0, tip}, {4.2, barbs}}));
    }
    QPainterPath path =
        QPainterPathStroker(QPen(Qt::black, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin)).createStroke(line);
    path.addEllipse({0, 6.5}, 2.5, 2.5);
    return path;
}

/// Pointing forward, around the origin.
QPainterPath outlineOf(TransportButton::Symbol symbol) {
    using Symbol = TransportButton::Symbol;
    QPainterPath path;
    const auto addTriangle = [&path](double left, double right, double half) {
        path.addPolygon(QPolygonF({{left, -half}, {right, 0}, {left, half}, {left, -half}}));
    };
    switch (symbol) {
    case Symbol::Statement:
        addTriangle(-4.5, 6, 6.5);
        break;
    case Symbol::Barrier:
        addTriangle(-6.5, 3.5, 6.5);
        path.addRect(4, -6.5, 2.4, 13);
        break;
    case Symbol::Pass:
        addTriangle(-9, -1, 6);
        addTriangle(-1.5, 6.5, 6);
        path.addRect(6.5, -6, 2.4, 12);
        break;
    case Symbol::Play:
        addTriangle(-5, 8, 8);
        break;
    case Symbol::Into:
    case Symbol::Over:
    case Symbol::Out:
        return foldArrowOf(symbol);
    case Symbol::Pause:
        path.addRect(-6, -7, 4.2, 14);
        path.addRect(1.8, -7, 4.2, 14);
        break;
    }
    path.setFillRule(Qt::WindingFill);
    return path;
}

} // namespace

TransportButton::TransportButton(Symbol symbol, Direction direction) : m_symbol(symbol), m_direction(direction) {
    setAutoDefault(true);
    setFocusPolicy(Qt::TabFocus);
    followTheme(this, [this](const Theme& theme) {
        setFixedSize(theme.scaled(transportButtonSide), theme.scaled(transportButtonSide));
    });
}

void TransportButton::setSymbol(Symbol symbol) {
    m_symbol = symbol;
    update();
}

void TransportButton::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = themeOf(this);
    const bool isMain = m_symbol == Symbol::Play || m_symbol == Symbol::Pause;
    QColor fill = isMain && isEnabled() ? theme.text : theme.idleFill;
    if (isEnabled() && underMouse()) {
        fill = blend(fill, theme.faint, isDown() ? 0.45 : 0.2);
    }

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? QPen(theme.read, 2) : QPen(Qt::NoPen));
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 6, 6);

    const double scale = width() / transportButtonSide;
    painter.translate(QRectF(rect()).center());
    painter.scale(m_direction == Direction::Forward ? scale : -scale, scale);
    painter.fillPath(outlineOf(m_symbol), !isEnabled() ? theme.outline : isMain ? theme.card : theme.text);
}

} // namespace lanescope
