;;; startup.el --- Keys that are typed while the server starts  -*- lexical-binding: t; -*-

(defun type-ahead (script keys)
  "Press KEYS on an entry 9 as soon as Eglot has run SCRIPT as the server."
  ;; Eglot starts a server for each folder.
  (let* ((folder (make-temp-file "sudoku" t))
         (file (expand-file-name "early.sudoku" folder))
         (sudoku-lsp-program (expand-file-name "server" folder))
         (eglot-sync-connect nil))
    (when script
      (write-region (concat "#!/bin/sh\n" script) nil sudoku-lsp-program nil 'silent)
      (set-file-modes sudoku-lsp-program #o755))
    (write-region (string-replace "| 5 3 . |" "| 5 3 9 |" game) nil file nil 'silent)
    (find-file file)
    (go 3 6)
    (run-hooks 'post-command-hook)
    (press keys)))

(type-ahead "sleep 0.3; exec sudoku-lsp --stdio" "7")
(expect "a digit waits for the server" "| 5 3 7 | . 7 . | . . . |" (line 3))

(pcase-dolist (`(,kind ,script) '((missing nil) (failing "read -r line") (silent "while read -r line; do :; done")))
  (let ((digits (make-string 20 ?7))
        (start (float-time))
        (eglot-connect-timeout 600)
        ;; Eglot's report of a failed server would end a batch run.
        (command-error-function #'ignore))
    (type-ahead script digits)
    (expect (format "keys are plain with a %s server" kind) (format "| 5 3 %s9 | . 7 . | . . . |" digits) (line 3))
    (let ((waits (/ (- (float-time) start) sudoku-lsp--patience)))
      (expect "and do not each wait" t (lambda () (< waits 10))))))
