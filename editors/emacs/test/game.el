;;; game.el --- The start of a game, what it gives away, and keys that go one too far  -*- lexical-binding: t; -*-

(find-file (expand-file-name "unsaved.sudoku" folder))
(insert board)
(go 2 2)
(choose "Start solving")
(expect "Start solving moves point in a file that is not saved yet" '(3 6) #'place)
(press "534678912")
(expect "a row is typed as it reads" '("| 5 3 4 | 6 7 8 | 9 1 2 |" "| 6 . . | 1 9 5 | . . . |")
        (lambda () (mapcar (lambda (number) (funcall (line number))) '(3 4))))

;;;; What is shown unasked

(defun titles (&rest context)
  "The titles of the actions at point, asked for with CONTEXT."
  (let* ((params (sudoku-lsp--params))
         (position (plist-get params :position)))
    (mapconcat (lambda (action) (plist-get action :title))
               (jsonrpc-request (eglot-current-server) :textDocument/codeAction
                                `(:textDocument ,(plist-get params :textDocument)
                                  :range (:start ,position :end ,position)
                                  :context (:diagnostics [] ,@context)))
               "\n")))

(defun documentation-at-point ()
  "All that ElDoc has to say at point."
  (let (texts has-hover)
    (flymake-eldoc-function (lambda (text &rest _) (push text texts)))
    (eglot-hover-eldoc-function (lambda (text &rest _) (push text texts) (setq has-hover t)))
    (expect "the hover comes" t (lambda () has-hover))
    (string-join texts "\n")))

(defun occurrences (words text)
  (1- (length (split-string text (regexp-quote words)))))

(visit "wrong.sudoku" game)
(go 3 6)
(press "1 C-b")
(expect "a game's menu names a wrong entry, and has no other layouts" '(1 0)
        (lambda () (list (occurrences "Clear r1c3 (wrong entry)" (titles)) (occurrences "Rewrite" (titles)))))
;; The Eglot of Emacs 31 asks so whenever point rests.
(expect "a request that Eglot makes by itself does not" "" (lambda () (titles :triggerKind 2)))
(expect "a hover does not repeat the status" 0 (lambda () (occurrences "filled" (documentation-at-point))))

(press "5 C-b")
(expect "a clash is underlined" '((3 . "5") (3 . "5")) #'squiggles)
(let* ((diagnostic (alist-get 'eglot-lsp-diag (flymake-diagnostic-data (car (flymake-diagnostics (point))))))
       (words (plist-get diagnostic :message))
       (text (documentation-at-point)))
  (expect "ElDoc tells of it once" '(1 1) (lambda () (list (occurrences words text) (occurrences "r1c1" text)))))

;;;; One key too many

(let ((noted (concat classic "A note"))
      (number 0))
  (pcase-dolist (`(,text ,line ,keys) `((,game 3 "C-f C-f <up> 9 DEL DEL")
                                        (,game 1 "C-e C-d M-DEL")
                                        (,game 2 "DEL")
                                        (,noted 1 "C-e C-d C-d")
                                        (,noted 15 "DEL DEL")))
    (visit (format "safe%d.sudoku" (cl-incf number)) text)
    (go line 0)
    (press keys)
    (expect (format "%s on line %d harms nothing" keys line) text #'buffer-string)))

(visit "note.sudoku" game)
(go 3 6)
(press "C-e #1 SPC maybe SPC 4")
(expect "# starts a note" "| 5 3 . | . 7 . | . . . | #1 maybe 4" (line 3))

(visit "marks.sudoku" game)
(go 4 4)
(press "M-p 247 C-f 247 M-p <up> 2 C-b C-d 4")
(expect "the marks that an entry took come back" '("|" "6" "27" "27")
        (lambda () (take 4 (split-string (funcall (line 4))))))
