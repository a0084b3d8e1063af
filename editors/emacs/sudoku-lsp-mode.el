;;; sudoku-lsp-mode.el --- Edit sudoku boards as text, with Eglot  -*- lexical-binding: t; -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "29.1"))
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; A major mode for .sudoku files that starts the sudoku-lsp server.  On a board,
;; keys act on cells; `sudoku-lsp-type-over-mode' toggles that, and
;; `sudoku-lsp-pencil-mode' makes digits pencil marks.  `sudoku-lsp-hint'
;; explains the next step.  On a blank line, `completion-at-point' inserts an
;; empty board or a new puzzle.

;;; Code:

(require 'eglot)

(defgroup sudoku-lsp nil
  "Edit sudoku boards as text."
  :group 'languages)

(defcustom sudoku-lsp-program "sudoku-lsp"
  "The name or the path of the server."
  :type 'string)

(defface sudoku-lsp-cell '((t :inherit highlight))
  "The cell that the cursor means.")

(defface sudoku-lsp-clue '((t :weight bold))
  "A known clue.")

(defface sudoku-lsp-entry '((t :inherit font-lock-function-name-face :weight normal))
  "A digit that the player has entered.")

(defface sudoku-lsp-mark '((t :inherit shadow))
  "Pencil marks.")

(defface sudoku-lsp-hint-cell '((t :inherit isearch))
  "The cell that a hint is about.")

(defface sudoku-lsp-hint-evidence
  ;; Entries cannot be read on the dark form of `lazy-highlight'.
  '((((background dark) (min-colors 88)) :background "#005f5f")
    (t :inherit lazy-highlight))
  "The other cells that a hint's reasoning uses.")

(defconst sudoku-lsp--patience 3
  "How many seconds a key waits for the server.")

(defvar sudoku-lsp--starting nil
  "The server that was started last, until a key has waited for it.")

(defvar-local sudoku-lsp--stalled nil
  "Whether a key has timed out.  Keys are then plain until the server answers.")

(defvar-local sudoku-lsp--state nil
  "What the server wants to be told with the next key, and the place where that holds.")

(defvar-local sudoku-lsp--shown nil
  "The place that the cell and the status were last asked for.")

(defvar-local sudoku-lsp--overlay nil
  "Marks the cell at point, or holds the help in an empty buffer.")

;;;; The server

(defclass sudoku-lsp-server (eglot-lsp-server) ()
  :documentation "The sudoku-lsp server.")

(cl-defmethod initialize-instance :after ((server sudoku-lsp-server) &optional _slots)
  "Have keys wait for SERVER.  Eglot tells of none before it has answered."
  (setq sudoku-lsp--starting server))

(cl-defmethod eglot-client-capabilities ((_server sudoku-lsp-server))
  "Declare what this file adds, and that ElDoc shows diagnostics beside the hover."
  (let* ((all (copy-tree (cl-call-next-method)))
         (window (plist-put (plist-get all :window) :showDocument '(:support t))))
    (plist-put (plist-put all :window window)
               :experimental '(:sudokuHint t :sudokuDiagnosticsInHover t))))

(cl-defmethod eglot-handle-request
  ((server sudoku-lsp-server) (_method (eql window/showDocument)) &key uri selection &allow-other-keys)
  "Move point to SELECTION in SERVER's document URI.
Eglot's own method needs Emacs 30, and a file that has been saved."
  (let ((buffer (seq-find (lambda (buffer)
                            (with-current-buffer buffer
                              (equal uri (plist-get (eglot--TextDocumentIdentifier) :uri))))
                          (eglot--managed-buffers server))))
    (when (and buffer selection)
      (with-current-buffer buffer
        (goto-char (car (sudoku-lsp--region selection)))
        (when (derived-mode-p 'sudoku-lsp-mode)
          (sudoku-lsp--after-command))))
    (list :success (if buffer t :json-false))))

(defun sudoku-lsp--server ()
  "The server, if it is up."
  (when-let* (((eglot-managed-p))
              (server (eglot-current-server)))
    (and (jsonrpc-running-p server) server)))

(defun sudoku-lsp--await-server ()
  "Like `sudoku-lsp--server', but wait for one that is starting.
One that stays silent is not waited for again."
  (when-let* (((not (sudoku-lsp--server)))
              (starting sudoku-lsp--starting)
              (deadline (+ (float-time) sudoku-lsp--patience)))
    (setq sudoku-lsp--starting nil)
    (while (and (jsonrpc-running-p starting)
                (not (eglot--capabilities starting))
                (< (float-time) deadline))
      (accept-process-output nil 0.01)))
  (sudoku-lsp--server))

(defun sudoku-lsp--place ()
  "Point and the state of the text."
  (cons (point) (buffer-chars-modified-tick)))

(defun sudoku-lsp--params ()
  "The document and point, once the server has all changes."
  (eglot--signal-textDocument/didChange)
  (eglot--TextDocumentPositionParams))

(defun sudoku-lsp--region (range)
  "The start and the end of the protocol's RANGE."
  (cons (eglot--lsp-position-to-point (plist-get range :start))
        (eglot--lsp-position-to-point (plist-get range :end))))

(defun sudoku-lsp--apply (edit)
  "Make EDIT, leave point after it, and return where it starts."
  (pcase-let ((`(,start . ,end) (sudoku-lsp--region (plist-get edit :range))))
    (goto-char start)
    (delete-region start end)
    (insert (plist-get edit :newText))
    start))

(defun sudoku-lsp--follow (result)
  "Make the edit of the server's RESULT and go to its cursor, if it has them."
  (when-let* ((edit (plist-get result :edit)))
    (sudoku-lsp--apply edit))
  (when-let* ((cursor (plist-get result :cursor)))
    (goto-char (eglot--lsp-position-to-point cursor))))

;;;; Keys

(define-minor-mode sudoku-lsp-pencil-mode
  "Make a digit toggle a pencil mark in the cell at point."
  :lighter " Pencil")

(defun sudoku-lsp--ask (keys)
  "What KEYS do at point, or nil if they are plain text."
  (when-let* (((not (or sudoku-lsp--stalled (use-region-p) buffer-read-only)))
              (server (sudoku-lsp--await-server)))
    (let ((state (and (equal (cdr sudoku-lsp--state) (sudoku-lsp--place)) (car sudoku-lsp--state))))
      (condition-case nil
          (jsonrpc-request server :sudoku/keys
                           `(,@(sudoku-lsp--params) :keys ,keys :state ,state :pencil ,sudoku-lsp-pencil-mode)
                           :timeout sudoku-lsp--patience)
        (jsonrpc-error (setq sudoku-lsp--stalled t) nil)))))

(defun sudoku-lsp--press (key count usual)
  "Have KEY act on a board COUNT times, or else run the USUAL command."
  (if-let* (((> count 0))
            (result (sudoku-lsp--ask (make-vector count key)))
            ((not (eq (plist-get result :plain) t))))
      (progn
        (sudoku-lsp--follow result)
        (when (plist-get result :message)
          (message "%s" (plist-get result :message)))
        (setq sudoku-lsp--state (cons (plist-get result :state) (sudoku-lsp--place))))
    (setq this-command usual)
    (call-interactively usual)))

(defconst sudoku-lsp--keys
  '((nil self-insert-command)
    ("\n" newline newline-and-indent electric-newline-and-maybe-indent)
    ("\t" indent-for-tab-command)
    ("Backspace" delete-backward-char backward-delete-char-untabify backward-kill-word)
    ("Delete" delete-char delete-forward-char kill-word)
    ("ArrowLeft" left-char backward-char)
    ("ArrowRight" right-char forward-char)
    ("ArrowUp" previous-line)
    ("ArrowDown" next-line))
  "The server's name for each key, or nil for a character, and its usual commands.")

(defvar sudoku-lsp--pressed nil
  "The usual command of the last key, and its event.  `repeat' tells neither.")

(defun sudoku-lsp--entry (usual)
  "The entry of `sudoku-lsp--keys' that has the USUAL command."
  (seq-find (lambda (entry) (memq usual (cdr entry))) sudoku-lsp--keys))

(defun sudoku-lsp-key (count)
  "Act on a board's cells COUNT times, or else do what this key usually does."
  (interactive "p")
  (when (sudoku-lsp--entry this-original-command)
    (setq sudoku-lsp--pressed (cons this-original-command last-command-event)))
  (let ((usual (car sudoku-lsp--pressed))
        (last-command-event (cdr sudoku-lsp--pressed)))
    (sudoku-lsp--press (or (car (sudoku-lsp--entry usual)) (string last-command-event))
                       ;; With Shift, an arrow selects text.
                       (if this-command-keys-shift-translated 0 count)
                       usual)))

(defun sudoku-lsp-double-click (event)
  "Go to the cell at EVENT, or else select the word there."
  (interactive "e")
  (mouse-set-point event)
  (deactivate-mark)
  (unless (sudoku-lsp--ask ["Delete"])
    (mouse-set-point event t)))

(define-minor-mode sudoku-lsp-type-over-mode
  "Make keys act on a board's cells, and not on its text."
  :lighter " Cells"
  :keymap
  (let ((map (make-sparse-keymap)))
    (dolist (usual (seq-mapcat #'cdr sudoku-lsp--keys))
      ;; With a region the usual command runs, so that `delete-selection-mode' sees it.
      (define-key map (vector 'remap usual)
                  `(menu-item "" sudoku-lsp-key :filter ,(lambda (command) (unless (use-region-p) command)))))
    (define-key map (kbd "M-p") #'sudoku-lsp-pencil-mode)
    (define-key map [double-mouse-1] #'sudoku-lsp-double-click)
    map)
  (setq sudoku-lsp--shown nil))

;;;; The cell at point, a game's faces, and the status

(defun sudoku-lsp--mark (start end &rest properties)
  "Put the overlay from START to END, with PROPERTIES.  Without START, remove it."
  (when sudoku-lsp--overlay
    (delete-overlay sudoku-lsp--overlay))
  (when start
    (setq sudoku-lsp--overlay (make-overlay start end))
    (while properties
      (overlay-put sudoku-lsp--overlay (pop properties) (pop properties)))))

(defun sudoku-lsp--show-cell (server)
  "Ask SERVER which cell point means, and mark it."
  (let ((buffer (current-buffer))
        (place (sudoku-lsp--place)))
    (jsonrpc-async-request
     server :sudoku/cell (sudoku-lsp--params)
     :timeout-fn #'ignore
     :success-fn
     (lambda (cell)
       (when (buffer-live-p buffer)
         (with-current-buffer buffer
           (setq sudoku-lsp--stalled nil)
           (when (equal place (sudoku-lsp--place))
             (let ((region (and cell sudoku-lsp-type-over-mode (not (use-region-p))
                                (not (plist-get cell :plain))
                                (sudoku-lsp--region (plist-get cell :range)))))
               (sudoku-lsp--mark (car region) (cdr region) 'face 'sudoku-lsp-cell)))))))))

(defun sudoku-lsp--refresh-status ()
  "Ask for the statuses around point again.
Eglot asks only from the edited line down, but a status is on a board's first row."
  (when (and (bound-and-true-p eglot-inlay-hints-mode) (fboundp 'eglot--update-hints-1))
    ;; No board has more lines than this.
    (eglot--update-hints-1 (line-beginning-position -128) (line-end-position 128))))

(defun sudoku-lsp--show-game (server)
  "Ask SERVER for the clues, entries and marks around point, and give them their faces."
  (let ((buffer (current-buffer))
        (tick (buffer-chars-modified-tick))
        (start (line-beginning-position -128))
        (end (line-end-position 128)))
    (jsonrpc-async-request
     server :textDocument/semanticTokens/range
     `(:textDocument ,(eglot--TextDocumentIdentifier)
       :range (:start ,(eglot--pos-to-lsp-position start) :end ,(eglot--pos-to-lsp-position end)))
     :timeout-fn #'ignore
     :success-fn
     (lambda (tokens)
       (when (buffer-live-p buffer)
         (with-current-buffer buffer
           (when (eql tick (buffer-chars-modified-tick))
             (remove-overlays start end 'sudoku-lsp-game t)
             (sudoku-lsp--paint (plist-get tokens :data)))))))))

(defun sudoku-lsp--paint (data)
  "Give each semantic token in DATA the face of its modifier, if it has one."
  (let ((line 0) (column 0))
    (pcase-dolist (`[,down ,across ,length ,_ ,modifier] (seq-partition data 5))
      (setq line (+ line down) column (+ across (if (zerop down) column 0)))
      (when-let* ((face (alist-get modifier '((1 . sudoku-lsp-clue) (2 . sudoku-lsp-entry) (4 . sudoku-lsp-mark))))
                  (start (eglot--lsp-position-to-point (list :line line :character column)))
                  (overlay (make-overlay start (+ start length) nil t)))
        (overlay-put overlay 'sudoku-lsp-game t)
        (overlay-put overlay 'evaporate t)
        (overlay-put overlay 'face face)))))

(defun sudoku-lsp--after-command ()
  "Keep the cell's mark, the faces of a game and the status current."
  (let ((server (sudoku-lsp--server))
        (place (sudoku-lsp--place)))
    (cond
     ((not server) (sudoku-lsp--mark nil nil))
     ((equal place sudoku-lsp--shown))
     ((zerop (buffer-size))
      (let ((help (substitute-command-keys "For an empty board or a new puzzle, press \\[completion-at-point].")))
        (sudoku-lsp--mark 1 1 'after-string (propertize help 'face 'shadow 'cursor t))))
     (t (sudoku-lsp--show-cell server)
        (sudoku-lsp--show-game server)
        (unless (eql (cdr place) (cdr sudoku-lsp--shown))
          (sudoku-lsp--refresh-status))))
    (setq sudoku-lsp--shown (and server place))))

;;;; Hints

(defconst sudoku-lsp--reasoning "*Sudoku hint*"
  "The name of the buffer that shows a hint's reasoning.")

(defconst sudoku-lsp--reasoning-min-width 40
  "The fewest columns that the reasoning needs beside a board.")

(defconst sudoku-lsp--reasoning-max-width 80
  "The most columns that it takes there.")

(defconst sudoku-lsp--reasoning-gap 3
  "The columns between a board and the reasoning beside it.")

(defvar sudoku-lsp--hinted nil
  "The buffer that the hint on the screen is about.")

(defvar sudoku-lsp--hint-state nil
  "What the server wants to be told with the next hint, while this one is shown.")

(defun sudoku-lsp--dismiss-hint (&rest _)
  "Remove the marks and the reasoning of the hint."
  (when (buffer-live-p sudoku-lsp--hinted)
    (with-current-buffer sudoku-lsp--hinted
      (without-restriction
        (remove-overlays nil nil 'sudoku-lsp-hint t))
      (remove-hook 'after-change-functions #'sudoku-lsp--dismiss-hint t)))
  (setq sudoku-lsp--hinted nil
        sudoku-lsp--hint-state nil)
  (remove-hook 'pre-command-hook #'sudoku-lsp--dismiss-hint-on-quit)
  (remove-hook 'post-command-hook #'sudoku-lsp--dismiss-hidden-hint)
  (when (get-buffer sudoku-lsp--reasoning)
    ;; This may run in the middle of another command's edit.
    (save-current-buffer
      (save-match-data
        (quit-windows-on sudoku-lsp--reasoning)
        (kill-buffer sudoku-lsp--reasoning)))))

(defun sudoku-lsp--dismiss-hint-on-quit ()
  "Dismiss the hint if this command quits."
  (when (memq this-command '(keyboard-quit keyboard-escape-quit))
    (sudoku-lsp--dismiss-hint)))

(defun sudoku-lsp--dismiss-hidden-hint ()
  "Dismiss the hint if its board or its reasoning has left the screen."
  (unless (and (get-buffer-window sudoku-lsp--hinted t)
               (get-buffer-window sudoku-lsp--reasoning t))
    (sudoku-lsp--dismiss-hint)))

(defun sudoku-lsp--mark-for-hint (range face)
  "Give the protocol's RANGE the FACE, above that of the cell at point."
  (pcase-let* ((`(,start . ,end) (sudoku-lsp--region range))
               (overlay (make-overlay start end)))
    (overlay-put overlay 'sudoku-lsp-hint t)
    (overlay-put overlay 'priority 1)
    (overlay-put overlay 'face face)))

(defun sudoku-lsp--reasoning-action ()
  "The `display-buffer' action that keeps the board at point in view.
The reasoning goes beside it if there is room, or else in the lowest third."
  (let* ((board-width (string-width (buffer-substring (pos-bol) (pos-eol))))
         (room (- (window-max-chars-per-line) board-width sudoku-lsp--reasoning-gap))
         (max-height (/ (window-total-height) 3)))
    (if (>= room sudoku-lsp--reasoning-min-width)
        `(display-buffer-in-direction (direction . right) (window-width . ,(min room sudoku-lsp--reasoning-max-width)))
      `(display-buffer-below-selected
        (window-height . ,(lambda (window) (fit-window-to-buffer window max-height 1)))))))

(defun sudoku-lsp--show-reasoning (text)
  "Show TEXT, wrapped, in a window of its own."
  (let ((action (sudoku-lsp--reasoning-action)))
    (with-current-buffer (get-buffer-create sudoku-lsp--reasoning)
      (insert text)
      (goto-char (point-min))
      (special-mode)
      (visual-line-mode)
      ;; Each step stands out from the lines that it wraps into.
      (setq wrap-prefix "  ")
      (setq mode-line-format (substitute-command-keys " \\[keyboard-quit] closes, \\[scroll-other-window] scrolls  %p"))
      (display-buffer (current-buffer) action))))

(defun sudoku-lsp--show-hint (hint)
  "Mark the cells of HINT and show its reasoning, until an edit or a quit."
  (seq-doseq (range (plist-get hint :evidence))
    (sudoku-lsp--mark-for-hint range 'sudoku-lsp-hint-evidence))
  (sudoku-lsp--mark-for-hint (plist-get hint :cell) 'sudoku-lsp-hint-cell)
  (sudoku-lsp--show-reasoning (plist-get hint :message))
  (setq sudoku-lsp--hinted (current-buffer)
        sudoku-lsp--hint-state (plist-get hint :state))
  (add-hook 'after-change-functions #'sudoku-lsp--dismiss-hint nil t)
  (add-hook 'pre-command-hook #'sudoku-lsp--dismiss-hint-on-quit)
  (add-hook 'post-command-hook #'sudoku-lsp--dismiss-hidden-hint))

(defun sudoku-lsp-hint (&optional position)
  "Explain the next step on the board at point, or take the one that is explained.
The protocol's POSITION stands in for point."
  (interactive)
  (let* ((server (or (sudoku-lsp--await-server) (user-error "The sudoku-lsp server is not running")))
         (params (sudoku-lsp--params))
         (hint (jsonrpc-request server :sudoku/hint
                                (list :textDocument (plist-get params :textDocument)
                                      :position (or position (plist-get params :position))
                                      :state (and (eq sudoku-lsp--hinted (current-buffer)) sudoku-lsp--hint-state)))))
    (sudoku-lsp--dismiss-hint)
    (unless hint
      (user-error "Sudoku boards are not checked in this buffer"))
    (sudoku-lsp--follow hint)
    (if (plist-get hint :cell)
        (sudoku-lsp--show-hint hint)
      (message "%s" (plist-get hint :message)))))

(cl-defmethod eglot-execute :around ((_server sudoku-lsp-server) action)
  "Run ACTION here if it is the menu's Hint."
  (if (equal (plist-get action :command) "sudoku.hint")
      (sudoku-lsp-hint (elt (plist-get action :arguments) 1))
    (cl-call-next-method)))

;; Emacs 29 calls this in place of `eglot-execute'.
(with-suppressed-warnings ((obsolete eglot-execute-command))
  (cl-defmethod eglot-execute-command ((_server sudoku-lsp-server) (_command (eql sudoku.hint)) arguments)
    "Run the menu's Hint with its ARGUMENTS."
    (sudoku-lsp-hint (elt arguments 1))))

;;;; Completion

(defun sudoku-lsp-completion-at-point ()
  "Complete a digit, a rule or a new board.
Eglot's own function takes the word at point for the start of a label, which a cell is not."
  (when-let* ((server (sudoku-lsp--await-server))
              (items (append (jsonrpc-request server :textDocument/completion (sudoku-lsp--params)) nil)))
    (let* ((labels (mapcar (lambda (item) (plist-get item :label)) items))
           (is-rule (equal (plist-get (car items) :detail) "rule"))
           (start (save-excursion
                    (skip-chars-backward (if is-rule "[:alnum:]-" ""))
                    (point)))
           (typed (buffer-substring start (point))))
      (list start (point)
            (lambda (text predicate action)
              (cond ((eq action 'metadata) '(metadata (display-sort-function . identity)))
                    ;; What several labels start with must not be inserted as text.
                    ((and (not action) (cdr (all-completions text labels predicate))) text)
                    (t (complete-with-action action labels text predicate))))
            :exit-function
            (lambda (label _status)
              (delete-region start (point))
              (insert typed)
              (sudoku-lsp--insert-completion (nth (seq-position labels label) items)))))))

(defun sudoku-lsp--insert-completion (item)
  "Make the edit of ITEM.  In a new board, go to the first empty cell."
  (let* ((edit (plist-get item :textEdit))
         (text (string-replace "$0" "" (plist-get edit :newText)))
         (start (sudoku-lsp--apply (list :range (plist-get edit :range) :newText text))))
    (when (and (string-match-p "\\`\\(Empty\\|New\\) " (plist-get item :label))
               (string-match "^[^#\n.]*\\." text))
      (goto-char (+ start (match-end 0) -1)))))

;;;; The mode

(defun sudoku-lsp--managed ()
  "Take over from Eglot what the server's own requests do better."
  (remove-hook 'completion-at-point-functions #'eglot-completion-at-point t)
  (sudoku-lsp--after-command))

(defvar-keymap sudoku-lsp-mode-map
  "C-c C-n" #'sudoku-lsp-hint)

(defvar sudoku-lsp-mode-syntax-table
  (let ((table (make-syntax-table)))
    (modify-syntax-entry ?# "<" table)
    (modify-syntax-entry ?% "<" table)
    (modify-syntax-entry ?\n ">" table)
    (modify-syntax-entry ?\" "." table)
    table))

(defun sudoku-lsp--start ()
  "Start Eglot, or say why not."
  (if (executable-find sudoku-lsp-program)
      (eglot-ensure)
    (message "Cannot find %s: put it on PATH, or set `sudoku-lsp-program'" sudoku-lsp-program)))

;;;###autoload
(define-derived-mode sudoku-lsp-mode prog-mode "Sudoku"
  "Major mode for sudoku boards written as text."
  :after-hook (sudoku-lsp--start)
  (setq-local comment-start "# ")
  (setq-local font-lock-defaults '((("[-.0_*|+=]+" . 'shadow))))
  ;; A status that wrapped would push a board's rows apart.
  (setq truncate-lines t)
  ;; This file types over cells and gives them their faces.
  (setq-local eglot-ignored-server-capabilities
              (append '(:documentOnTypeFormattingProvider :semanticTokensProvider) eglot-ignored-server-capabilities))
  ;; Where Eglot suggests actions by itself, its menu has only those, and the
  ;; server leaves out of them all that would give something away.
  (setq-local eglot-code-action-indications nil)
  (electric-indent-local-mode -1)
  (add-hook 'completion-at-point-functions #'sudoku-lsp-completion-at-point nil t)
  (add-hook 'eglot-managed-mode-hook #'sudoku-lsp--managed nil t)
  (add-hook 'post-command-hook #'sudoku-lsp--after-command nil t)
  (sudoku-lsp-type-over-mode))

;;;###autoload
(add-to-list 'auto-mode-alist '("\\.\\(sudoku\\|sd[kmx]\\)\\'" . sudoku-lsp-mode))

(add-to-list 'eglot-server-programs
             `((sudoku-lsp-mode :language-id "sudoku")
               . ,(lambda (&rest _) (list 'sudoku-lsp-server sudoku-lsp-program "--stdio"))))

(provide 'sudoku-lsp-mode)
;;; sudoku-lsp-mode.el ends here
