#pragma once

#include <QImage>
#include <QJsonArray>

#include <map>

namespace lanescope::web {

/// The address of each lesson that has a page of its own nearby, by its id.
using LessonLinks = std::map<QString, QString>;

/// Markdown as the window reads it, as a list of nodes. A node is a text, or a list of a tag and its nodes.
QJsonArray proseOf(const QString& markdown, const LessonLinks& links);

/// The tag may have classes, as in "p.remark".
QJsonArray nodeOf(const QString& tag, QJsonArray children);
/// With no dark image, the light one serves both themes.
QJsonArray imageNodeOf(const QImage& light, const QImage& dark, const QString& description);

} // namespace lanescope::web
