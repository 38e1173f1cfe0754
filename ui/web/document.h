#pragma once

#include <QStringList>

#include <map>

namespace lanescope::web {

/// A file of resources/web.
QString resourceText(const QString& name);

/// One line of text, for an element or an attribute.
QString escaped(const QString& text);

/// Fills each @name@ in a template with markup. The icon and the style come by themselves: the themes' colours, the
/// sheets, and fonts with the characters of the result and of `shown`.
QByteArray documentOf(const QString& templateName, const QStringList& sheets, const QString& shown,
                      std::map<QString, QString> parts);

} // namespace lanescope::web
