#pragma once

#include <QLabel>
#include <QPushButton>

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

class QComboBox;
class QLayout;
class QLineEdit;
class QScrollArea;
class QShortcut;

namespace lanescope {

QString toQt(std::string_view utf8);
QString pathText(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& text);
/// "1,048,576", in every locale.
QString groupedNumber(std::uint64_t number);
/// Reads it back, with or without the commas.
std::optional<std::uint64_t> wholeNumberIn(const QString& text);
/// "1 finding", "3 findings".
QString counted(std::uint64_t number, const QString& noun);

/// For buttons and menus, which take `&` for a mnemonic.
QString withoutMnemonics(QString text);
/// For tooltips, which would take some text for markup.
QString plainToolTip(const QString& text);

/// Picks one of the looks in resources/themes/controls.qss.
void setRole(QWidget* widget, const char* role);

/// A label that never reads its text as markup.
QLabel* makeLabel(const QString& text = {}, const char* role = "");
QLabel* makeParagraph(const QString& text = {}, const char* role = "");
/// Enter presses it, since Space plays. `name` is its object name.
QPushButton* makeButton(const QString& text, const char* name, const char* role = "");
/// Where on the screen a popup goes: under its anchor, and within the anchor's window and screen if it can be.
QPoint placeBelow(const QWidget* anchor, QSize popup);
/// A click drops the menu down. Unlike QPushButton::setMenu, this runs no nested event loop, in which a finished
/// job could delete the button.
void attachMenu(QPushButton* button, QMenu* menu);
/// The keys work while `owner` is visible.
QShortcut* addShortcut(QWidget* owner, const QList<QKeySequence>& keys, const std::function<void()>& action);

QComboBox* makeComboBox(const QString& name, const QString& accessibleName);
QLineEdit* makeLineEdit(const QString& name, const QString& accessibleName);
QFrame* makeFrame(const char* role);
/// Scrolls `layout` vertically.
QScrollArea* makeScrollingPage(QLayout* layout);

/// Safe to call from a signal of one of the layout's own widgets.
void clearLayout(QLayout* layout);

} // namespace lanescope
