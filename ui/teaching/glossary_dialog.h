#pragma once

#include <QDialog>

#include "teaching/material.h"

namespace tempera {

class GlossaryDialog : public QDialog {
    Q_OBJECT

public:
    GlossaryDialog(const std::shared_ptr<const LessonMaterial>& material, QWidget* parent);
};

}  // namespace tempera
