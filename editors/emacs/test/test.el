;;; test.el --- Drive the mode and Eglot against the real server  -*- lexical-binding: t; -*-

;; Usage: emacs -Q --batch -l sudoku-lsp-mode.el -l test/test.el, with sudoku-lsp on PATH.

(defun contents (file)
  "The text of FILE, whose name may be relative to this one."
  (with-temp-buffer
    (insert-file-contents (expand-file-name file (file-name-directory load-file-name)))
    (buffer-string)))

(defconst classic (contents "../../../examples/classic.sudoku"))
(defconst board (string-trim (substring classic (string-search "+" classic))))
(defconst rows (split-string (replace-regexp-in-string "[^0-9.\n]" "" board)))
(defconst game (format "# sudoku: clues %s\n%s\n" (string-join rows) board)
  "The classic after Start solving.  Row 1 is on line 3.")
(defconst folder (make-temp-file "sudoku" t))

(defun expect (what wanted actual)
  "Wait until calling ACTUAL gives WANTED, or fail with WHAT."
  (let ((deadline (+ (float-time) 30)))
    (while (not (equal (funcall actual) wanted))
      (when (> (float-time) deadline)
        (error "%s: got %S" what (funcall actual)))
      (accept-process-output nil 0.05)))
  (message "ok: %s" what))

(defun visit (name text)
  "Edit a new file NAME that holds TEXT."
  (write-region text nil (expand-file-name name folder) nil 'silent)
  (find-file (expand-file-name name folder))
  (run-hooks 'post-command-hook)
  (expect "Eglot connects" t #'eglot-managed-p))

(defun press (&rest keys)
  "Press KEYS, each as `kbd' reads it, through the command loop."
  (execute-kbd-macro (kbd (string-join keys " "))))

(defun go (line column)
  (goto-char (point-min))
  (forward-line (1- line))
  (forward-char column))

(defun line (number)
  "A function that gives the text of line NUMBER."
  (lambda () (nth (1- number) (split-string (buffer-substring-no-properties 1 (point-max)) "\n"))))

(defun squiggles ()
  "The line and the text of each diagnostic."
  ;; Batch mode is never idle, so Flymake's timer does not fire.
  (flymake-start)
  (sort (mapcar (lambda (found)
                  (let ((start (flymake-diagnostic-beg found)))
                    (cons (line-number-at-pos start)
                          (buffer-substring-no-properties start (flymake-diagnostic-end found)))))
                (flymake-diagnostics))
        #'car-less-than-car))

(defun shown ()
  "All text that overlays add."
  (mapconcat (lambda (overlay) (concat (overlay-get overlay 'before-string) (overlay-get overlay 'after-string)))
             (car (overlay-lists))))

(defun shows (text)
  (lambda () (and (string-search text (shown)) t)))

(defun place ()
  (list (line-number-at-pos) (current-column)))

(defun choose (title)
  "Take the action TITLE from Eglot's menu."
  (let ((completing-read-function (lambda (_prompt items &rest _)
                                    (car (seq-find (lambda (item) (string-prefix-p title (car item))) items))))
        (last-nonmenu-event ?\r))
    (call-interactively #'eglot-code-actions)))

(defun complete (label)
  "List the completions at point, and choose LABEL from the list."
  (press "C-M-i")
  (let ((board (selected-window)))
    (select-window (get-buffer-window "*Completions*"))
    (goto-char (point-max))
    (search-backward label)
    (choose-completion)
    (select-window board)))

(transient-mark-mode)

;;;; Diagnostics, hover and fixes

(visit "classic.sudoku" classic)
(go 3 2)
(press "8")
(expect "a digit types over a cell" "| 8 3 . | . 7 . | . . . |" (line 3))
(expect "each copy is underlined" '((3 . "8") (5 . "8") (7 . "8")) #'squiggles)
(expect "the next cell is marked" "3"
        (lambda () (when-let* ((start (overlay-start sudoku-lsp--overlay)))
                     (buffer-substring start (overlay-end sudoku-lsp--overlay)))))

(go 3 2)
(let (hover)
  (eglot-hover-eldoc-function (lambda (text &rest _) (setq hover text)))
  (expect "the hover explains in plain text" t
          (lambda () (and hover (string-search "r1c1" hover) (not (string-search "**" hover))))))

(eglot-execute (eglot-current-server) (car (eglot-code-actions (point) (point) "quickfix")))
(press "C-a")
(expect "the first fix restores the clue" classic #'buffer-string)
(expect "the squiggles go" nil #'squiggles)

(expect "the status shows" t (shows "30 digits"))
(go 13 2)
(press "3")
(expect "and follows an edit in the last row" t (shows "31 digits"))
(press "DEL")
(expect "and the next one there" t (shows "30 digits"))

;;;; From an empty file to a whole puzzle

(dolist (between '(" RET " " "))
  (visit (format "new%d.sudoku" (length between)) "")
  (expect "an empty file says how to get a board" t (shows "For an empty board"))
  (complete "Empty 9x9 board: a grid with borders")
  (press (string-join rows between))
  (let ((require-final-newline nil))
    (press "C-x C-s"))
  (expect "the saved file is the puzzle" board (lambda () (contents buffer-file-name)))
  (dolist (back '("DEL" "<left> <deletechar>" "C-b C-d" "C-<backspace>" "C-/"))
    (go 2 6)
    (press "9")
    (expect "a mistake" "| 5 3 9 | . 7 . | . . . |" (line 2))
    (press back)
    (expect (format "%s takes it back" back) board #'buffer-string))
  (press "C-?")
  (expect "redo restores it" "| 5 3 9 | . 7 . | . . . |" (line 2)))

;;;; A whole game

(visit "game.sudoku" (contents "../../game/puzzle.sudoku"))
(let ((names '(("Backspace" . "DEL") ("Delete" . "<deletechar>") ("Enter" . "RET") ("Space" . "SPC") ("Undo" . "C-/")))
      (keys (split-string (replace-regexp-in-string ";.*" "" (contents "../../game/keys.txt")))))
  (dolist (key keys)
    (press (or (cdr (assoc key names)) (if (length= key 1) key (format "<%s>" (downcase key)))))))
(press "C-x C-s")
(expect "a game is played by arrows and digits" (contents "../../game/solved.sudoku")
        (lambda () (contents buffer-file-name)))

(visit "bare.sudoku" (string-join rows "\n"))
(press "RET <up> Title C-n C-e RET")
(expect "Enter opens a line at either end" (concat "Title\n" (car rows) "\n\n" (string-join (cdr rows) "\n"))
        #'buffer-string)
(press "DEL")
(go 2 1)
(let ((place (list (selected-window) (point) '(0 . 0) 0)))
  (execute-kbd-macro (vector (list 'double-mouse-1 place 2) ?4)))
(expect "a digit acts on a double-clicked cell" "54..7...." (line 2))

;;;; A game with known clues

(visit "clues.sudoku" (contents "../../game/puzzle.sudoku"))
(go 2 2)
(choose "Start solving")
(expect "Start solving goes to the first empty cell" '(3 6) #'place)
(go 3 2)
(press "916 <down> C-b C-b C-b M-p 2747")
(expect "pencil mode is on" t (lambda () sudoku-lsp-pencil-mode))
(press "C-b 7 M-p <down> C-f C-f 3")
(expect "clues stay, and digits toggle marks" (contents "../../game/halfway.sudoku") #'buffer-string)
(expect "clues, entries and marks have their faces" '(sudoku-lsp-clue sudoku-lsp-entry sudoku-lsp-mark)
        (lambda () (mapcar (lambda (at) (save-excursion (apply #'go at) (get-char-property (point) 'face)))
                           '((3 2) (3 7) (4 4)))))
(choose "Hint")
(expect "a hint goes to the wrong entry" '(3 7) #'place)

(dolist (topic '("game.el" "hints.el" "startup.el"))
  (load (expand-file-name topic (file-name-directory load-file-name)) nil t))

;;;; Keys

(visit "keys.sudoku" classic)
(go 3 6)
(press "4 SPC | SPC 6 SPC 8")
(expect "typed separators change nothing" "| 5 3 4 | 6 8 . | . . . |" (line 3))
(press "C-e SPC # SPC 12 DEL 3")
(expect "a note is plain text" "| 5 3 4 | 6 8 . | . . . | # 13" (line 3))
(go 7 4)
(press "1 C-x z TAB C-j 2")
(expect "a key can be repeated, and TAB changes nothing" "| 8 1 1 | . 6 . | . . 3 |" (line 7))
(expect "C-j is Enter" "| 2 . . | 8 . 3 | . . 1 |" (line 8))
(go 4 2)
(press "S-<right> S-<right> DEL")
(expect "and so is what Shift selects" "| . . | 1 9 5 | . . . |" (line 4))
(press "6 SPC")
(sudoku-lsp-type-over-mode -1)
(go 5 2)
(press "1")
(expect "the toggle makes keys plain" "| 1. 9 8 | . . . | . 6 . |" (line 5))

;;;; Completion

(visit "puzzle.sudoku" "")
(complete "New puzzle: easy")
(expect "a new puzzle has its clues locked, and point on an empty cell" '(t t ?.)
        (lambda () (list (string-prefix-p "# sudoku: clues " (buffer-string)) (> (line-number-at-pos) 2) (char-after))))
(visit "packed.sudoku" (string-join rows "\n"))
(go 1 2)
(complete "4")
(expect "a digit is completed right after another" "534.7...." (line 1))
(go 1 0)
(press "C-o")
(insert "# sudoku: dia")
(press "C-M-i")
(expect "a rule is completed" "# sudoku: diagonal" (line 1))

(visit "large.sudoku" "")
(complete "Empty 16x16 board: a grid with borders")
(press "121 SPC 2.167")
(expect "numbers of two digits keep the columns" "| 12  1  2  . | 16  7  .  . |"
        (lambda () (substring (funcall (line 2)) 0 29)))

;;;; Without the server

(find-file (expand-file-name "classic.sudoku" folder))
(eglot-shutdown (eglot-current-server))
(go 3 2)
(press "12 DEL")
(expect "keys work as usual" "| 15 3 . | . 7 . | . . . |" (line 3))
