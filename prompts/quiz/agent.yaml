prompt: examiner.md
greeting: Welcome to the science quiz.

facts:
  passed: {quiz: questions.yaml, correct: all}

signals:
  evaluationCompleted: {when: passed, payload: {success: true}}
