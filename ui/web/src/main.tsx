import { createRoot } from "react-dom/client";

createRoot(document.getElementById("app")!).render(<h1>Taleloom</h1>);
