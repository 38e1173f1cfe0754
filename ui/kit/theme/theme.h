#pragma once

#include <QColor>
#include <QFont>

namespace lanescope {

/// Colours by role, and fonts. A plain value, so that an export can paint with another theme than the window's.
struct Theme {
    static Theme light();
    static Theme dark();

    bool isDark = false;
    /// Multiplies every font, and every length that has to hold text.
    double textScale = 1;

    /// Behind the cards.
    QColor backdrop;
    QColor card;
    /// A region within a card, such as a work-group's frame.
    QColor inset;
    /// Idle cells and flat buttons.
    QColor idleFill;
    /// Around cards and idle cells, and steps still to come.
    QColor border;
    /// Around controls and cells that hold a value; earlier edges.
    QColor outline;
    QColor barrier;

    QColor text;
    QColor mutedText;
    /// Idle values, past steps and transfers.
    QColor faint;
    /// On `written`, `read` and `problem`.
    QColor textOnAccent;

    QColor read;
    QColor readFill;
    /// Also whatever is current.
    QColor written;
    QColor writtenFill;
    QColor verified;
    QColor problem;
    QColor problemFill;

    /// Sizes are in pixels, before `textScale`.
    [[nodiscard]] QFont font(double size = 14, QFont::Weight weight = QFont::Normal) const;
    [[nodiscard]] QFont codeFont(double size = 14, QFont::Weight weight = QFont::Normal) const;
    [[nodiscard]] int scaled(double length) const;
    /// A tint from 0 to 1 on which `text` stays legible.
    [[nodiscard]] QColor heat(double amount) const;

    bool operator==(const Theme&) const = default;
};

/// `from` at 0, `to` at 1.
QColor blend(const QColor& from, const QColor& to, double amount);

} // namespace lanescope
