;;; hints.el --- A hint in two steps  -*- lexical-binding: t; -*-

(defun showing ()
  "The number of windows, and whether any cell has a hint's mark."
  (list (count-windows) (and (text-with-face 'sudoku-lsp-hint-cell) t)))

(defun text-with-face (face)
  "The characters that are drawn with FACE."
  (cl-loop for at from (point-min) below (point-max)
           when (eq (get-char-property at 'face) face) collect (char-after at)))

(delete-other-windows)
(visit "hint.sudoku" game)
(go 3 2)
(press "C-c C-n")
(expect "the first hint changes nothing" (list '(2 t) game) (lambda () (list (showing) (buffer-string))))
(expect "point goes to its cell" '(?. sudoku-lsp-hint-cell)
        (lambda () (list (char-after) (get-char-property (point) 'face))))
(expect "and the evidence is marked" t (lambda () (consp (text-with-face 'sudoku-lsp-hint-evidence))))
(let ((name (plist-get (jsonrpc-request (eglot-current-server) :sudoku/cell (sudoku-lsp--params)) :name))
      (reasoning (with-current-buffer (window-buffer (next-window)) (buffer-string))))
  (expect "the reasoning is shown" t (lambda () (and (string-search name reasoning) t))))

(let ((cell (point)))
  (press "<up> C-f")
  (expect "moving keeps it" '(2 t) #'showing)
  (press "C-c C-n")
  (expect "the second places the digit" '(t (1 nil))
          (lambda () (list (<= ?1 (char-after cell) ?9) (showing)))))
(press "C-/")
(expect "as one undo step" game #'buffer-string)

(dolist (keys '("C-g" "C-x 1" "1 C-/"))
  (press "C-c C-n")
  (expect "a hint shows" '(2 t) #'showing)
  (condition-case nil (press keys) (quit))
  (expect (format "%s dismisses it" keys) (list '(1 nil) game) (lambda () (list (showing) (buffer-string)))))

(choose "Hint")
(expect "the menu's Hint begins again, too" (list '(2 t) game) (lambda () (list (showing) (buffer-string))))
(let ((cell (point))
      (command (plist-get (car (eglot-code-actions (point) (point) "refactor.inline.hint")) :command)))
  (with-no-warnings
    (eglot-execute-command (eglot-current-server) (intern (plist-get command :command)) (plist-get command :arguments)))
  (expect "and as Emacs 29 runs it, places the digit" t (lambda () (<= ?1 (char-after cell) ?9))))

(visit "solved.sudoku" (contents "../../game/solved.sudoku"))
(go 3 2)
(let ((said (sudoku-lsp-hint)))
  (expect "with no hint to give there is only a message" '(t (1 nil))
          (lambda () (list (and (string-search "no cell to fill" said) t) (showing)))))

;; The recipe for Markdown, with a stand-in for its mode.
(define-derived-mode markdown-mode text-mode "Markdown" (eglot-ensure))
(add-to-list 'auto-mode-alist '("\\.md\\'" . markdown-mode))
(add-to-list 'eglot-server-programs '(markdown-mode sudoku-lsp-server "sudoku-lsp" "--stdio"))
(let ((page (format "A page.\n\n```sudoku\n%s\n```\n" board)))
  (visit "page.md" page)
  (go 5 6)
  (choose "Hint")
  (expect "the menu's Hint explains in Markdown" (list '(2 t) page) (lambda () (list (showing) (buffer-string))))
  (let ((cell (point)))
    (choose "Hint")
    (expect "and then places the digit" t (lambda () (<= ?1 (char-after cell) ?9)))))
