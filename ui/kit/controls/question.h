#pragma once

#include <QString>

#include <functional>
#include <vector>

class QWidget;

namespace lanescope {

struct Reply {
    QString text;
    /// Its button's object name.
    const char* name;
    std::function<void()> action;
    /// Enter gives it, so it must lose nothing. Where no reply is the default, Cancel is.
    bool isDefault = false;
};

/// Offers the replies and Cancel, and returns at once.
void askQuestion(QWidget* parent, const QString& title, const QString& question, const std::vector<Reply>& replies);

/// Returns at once.
void tellNotSaved(QWidget* parent, const QString& reason);

} // namespace lanescope
